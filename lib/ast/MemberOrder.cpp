// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Effects.h"
#include "ast/Names.h"
#include "ast/OrderFacts.h"
#include "ast/Statements.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace padlint {

namespace {
/// Records which pairs of one record's fields keep their order.
class Precedence {
public:
  Precedence(const RecordDecl &Definition, Places &Where, FactSet &Into)
      : Definition(Definition), Fields(Definition.fields()), Where(Where),
        Into(Into) {}

  void addTypeDefinitions();
  void addLifetimes();
  /// \p Initializers is parallel to the fields, with null for none.
  void addInitializers(ArrayRef<const Expr *> Initializers);
  SmallVector<const Expr *> defaultInitializers() const;

private:
  void keep(size_t A, size_t B, bool IsOfLifetimes = false);

  const RecordDecl &Definition;
  SmallVector<const FieldDecl *> Fields;
  Places &Where;
  FactSet &Into;
  SiteId Site = 0;
};
} // namespace

static OrderFact precedence(SiteId Site, const FieldDecl &First,
                            const FieldDecl &Second, bool IsOfLifetimes) {
  return {.Site = Site,
          .Is = OrderFact::Precedes,
          .First = nameOfField(First),
          .Second = nameOfField(Second),
          .IsOfLifetimes = IsOfLifetimes};
}

void Precedence::keep(size_t A, size_t B, bool IsOfLifetimes) {
  if (A == B)
    return;
  if (!Site)
    Site = Where.siteOf(Definition);
  Into.insert(precedence(Site, *Fields[std::min(A, B)], *Fields[std::max(A, B)],
                         IsOfLifetimes));
}

static SmallVector<const Expr *> expressionsInType(const FieldDecl &Member) {
  SmallVector<const Expr *> Found{Member.getBitWidth()};
  const TypeSourceInfo *Written = Member.getTypeSourceInfo();
  for (TypeLoc Part = Written ? Written->getTypeLoc() : TypeLoc(); Part;
       Part = Part.getNextTypeLoc())
    if (const auto Array = Part.getAs<ArrayTypeLoc>())
      Found.push_back(Array.getSizeExpr());
    else if (const auto Like = Part.getAs<DecltypeTypeLoc>())
      Found.push_back(Like.getUnderlyingExpr());
  return Found;
}

/// A field's declaration can define the type of a later one, or be named in it.
void Precedence::addTypeDefinitions() {
  llvm::SmallDenseMap<const TagDecl *, size_t> Definers;
  for (const auto &[Index, Member] : llvm::enumerate(Fields)) {
    const TagDecl *Tag =
        Member->getType()->getBaseElementTypeUnsafe()->getAsTagDecl();
    if (Tag && Tag->isEmbeddedInDeclarator() &&
        Tag->getLexicalParent() == &Definition)
      keep(Definers.try_emplace(Tag, Index).first->second, Index);
    for (const Expr *Operand : expressionsInType(*Member))
      walkStatements(Operand, [&, User = Index](const Stmt &S) {
        const auto *Name = dyn_cast<DeclRefExpr>(&S);
        if (const auto *Named =
                Name ? dyn_cast<FieldDecl>(Name->getDecl()) : nullptr;
            Named && Named->getParent() == &Definition)
          keep(Named->getFieldIndex(), User);
        if (const auto *Enum =
                Name ? dyn_cast<EnumDecl>(Name->getDecl()->getDeclContext())
                     : nullptr)
          if (const auto Definer = Definers.find(Enum);
              Definer != Definers.end())
            keep(Definer->second, User);
        return true;
      });
  }
}

/// Code that runs for one member may use any other that is alive, so such a
/// member neither passes nor is passed by one that has a lifetime.
static void keepLifetimes(ArrayRef<const FieldDecl *> Fields,
                          llvm::function_ref<void(size_t, size_t)> Keep) {
  std::optional<size_t> Barrier;
  SmallVector<size_t> SinceBarrier;
  for (const auto &[Index, Member] : llvm::enumerate(Fields)) {
    const Lifetime Kind = lifetimeOf(Member->getType());
    if (Kind == Lifetime::Trivial)
      continue;
    if (Barrier)
      Keep(*Barrier, Index);
    if (Kind == Lifetime::Observable) {
      for (const size_t Earlier : std::exchange(SinceBarrier, {}))
        Keep(Earlier, Index);
      Barrier = Index;
    } else {
      SinceBarrier.push_back(Index);
    }
  }
}

void Precedence::addLifetimes() {
  keepLifetimes(
      Fields, [&](size_t A, size_t B) { keep(A, B, /*IsOfLifetimes=*/true); });
}

void addIvarFacts(const ObjCInterfaceDecl &Class, SiteId Site, FactSet &Into) {
  SmallVector<const FieldDecl *> Ivars;
  for (const ObjCIvarDecl *Ivar = Class.all_declared_ivar_begin(); Ivar;
       Ivar = Ivar->getNextIvar())
    Ivars.push_back(Ivar);
  keepLifetimes(Ivars, [&](size_t A, size_t B) {
    Into.insert(precedence(Site, *Ivars[A], *Ivars[B], /*IsOfLifetimes=*/true));
  });
}

SmallVector<const Expr *> Precedence::defaultInitializers() const {
  return llvm::map_to_vector(Fields,
                             [](const FieldDecl *Member) -> const Expr * {
                               return Member->getInClassInitializer();
                             });
}

void Precedence::addInitializers(ArrayRef<const Expr *> Initializers) {
  std::vector<Effects> All;
  for (const auto &[Member, Initializer] :
       llvm::zip_equal(Fields, Initializers)) {
    Effects &Own = All.emplace_back(effectsOf(Initializer));
    Own.WritesMemory |=
        !Initializer && lifetimeOf(Member->getType()) == Lifetime::Observable;
    // In a template, what the member's constructor will do is not yet known.
    if (Initializer && Member->getType()->isDependentType() &&
        !Member->getType()->isPointerType())
      Own.Writes.insert(Own.Reads.begin(), Own.Reads.end());
  }
  for (const auto &[Index, Own] : llvm::enumerate(All)) {
    for (const FieldDecl *Named : Own.Fields)
      if (Named->getParent() == &Definition)
        keep(Named->getFieldIndex(), Index);
    // A plain copy of `this` reads nothing until some code runs.
    const bool ReachesAll =
        Own.UsesThis && (Own.WritesMemory || Own.ReadsMemory ||
                         !Fields[Index]->getType()->isScalarType());
    if (!ReachesAll && Own.isPure())
      continue;
    for (const auto &[OtherIndex, Other] : llvm::enumerate(All))
      if (ReachesAll || Own.conflictsWith(Other) ||
          (Own.WritesMemory &&
           !llvm::set_intersection(Own.Fields, Other.Fields).empty()))
        keep(Index, OtherIndex, /*IsOfLifetimes=*/!ReachesAll);
  }
}

static const FunctionDecl *findDefaultedOrdering(const CXXRecordDecl &Class) {
  for (const Decl *Member : Class.decls()) {
    if (const auto *Friend = dyn_cast<FriendDecl>(Member))
      Member = Friend->getFriendDecl();
    const auto *Function = dyn_cast_or_null<FunctionDecl>(Member);
    if (Function && Function->getOverloadedOperator() == OO_Spaceship &&
        llvm::any_of(Function->redecls(),
                     std::mem_fn(&FunctionDecl::isDefaulted)))
      return Function;
  }
  return nullptr;
}

void addMemberFacts(const RecordDecl &Definition, Places &Where,
                    FactSet &Into) {
  if (Definition.isUnion() || !llvm::hasNItemsOrMore(Definition.fields(), 2))
    return;
  Precedence Pairs(Definition, Where, Into);
  Pairs.addTypeDefinitions();
  const auto *Class = dyn_cast<CXXRecordDecl>(&Definition);
  if (!Class)
    return;
  Pairs.addLifetimes();
  if (&writtenDefinition(Definition) != &Definition)
    return;
  if (Class->hasInClassInitializer())
    Pairs.addInitializers(Pairs.defaultInitializers());
  if (const FunctionDecl *Ordering = findDefaultedOrdering(*Class))
    Into.insert({.Site = Where.siteOf(Definition),
                 .Is = OrderFact::Frozen,
                 .Why = because(Code::DefaultedOrdering),
                 .Where = Where.locate(Ordering->getLocation())});
}

void addConstructorFacts(const CXXConstructorDecl &Constructor, Places &Where,
                         FactSet &Into) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  // Which constructors are instantiated or defined implicitly depends on what
  // was parsed, so only written ones count.
  if (!Constructor.isUserProvided() || !Constructor.getNumCtorInitializers() ||
      Constructor.isTemplateInstantiation() || Class.isUnion() ||
      Class.isInvalidDecl())
    return;
  Precedence Pairs(Class, Where, Into);
  SmallVector<const Expr *> Initializers = Pairs.defaultInitializers();
  for (const CXXCtorInitializer *Initializer : Constructor.inits())
    if (const FieldDecl *Member = outermostField(*Initializer))
      Initializers[Member->getFieldIndex()] = Initializer->getInit();
  Pairs.addInitializers(Initializers);
}

const FieldDecl *outermostField(const CXXCtorInitializer &Initializer) {
  if (const IndirectFieldDecl *Nested = Initializer.getIndirectMember())
    return dyn_cast<FieldDecl>(Nested->chain().front());
  return Initializer.getMember();
}

} // namespace padlint
