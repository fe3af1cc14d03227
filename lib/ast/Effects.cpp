// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Effects.h"
#include "ast/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// Whether \p Class is a standard type that does nothing beyond what its
/// template arguments do.
static bool isStandardValue(const CXXRecordDecl &Class) {
  return Class.isInStdNamespace() && Class.getIdentifier() &&
         llvm::is_contained({"allocator",
                             "array",
                             "atomic",
                             "basic_string",
                             "basic_string_view",
                             "bitset",
                             "char_traits",
                             "condition_variable",
                             "default_delete",
                             "deque",
                             "equal_to",
                             "forward_list",
                             "greater",
                             "hash",
                             "less",
                             "list",
                             "map",
                             "multimap",
                             "multiset",
                             "mutex",
                             "optional",
                             "pair",
                             "queue",
                             "recursive_mutex",
                             "set",
                             "shared_mutex",
                             "shared_ptr",
                             "stack",
                             "tuple",
                             "unique_ptr",
                             "unordered_map",
                             "unordered_multimap",
                             "unordered_multiset",
                             "unordered_set",
                             "variant",
                             "vector",
                             "weak_ptr"},
                            Class.getName());
}

static void addTypeArguments(ArrayRef<TemplateArgument> Arguments,
                             SmallVectorImpl<QualType> &Into) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Type)
      Into.push_back(Argument.getAsType());
    else if (Argument.getKind() == TemplateArgument::Pack)
      addTypeArguments(Argument.getPackAsArray(), Into);
}

static bool staysWithinObject(const CXXConstructorDecl &Constructor);

/// Whether the default value of \p Member touches anything but its object.
static bool hasDefaultWithEffects(const FieldDecl *Member) {
  // A default value can lead back to its own class, as a null unique_ptr does.
  static thread_local llvm::SmallPtrSet<const FieldDecl *, 4> Judging;
  if (!Member->getInClassInitializer() || !Judging.insert(Member).second)
    return false;
  const Effects Found = effectsOf(Member->getInClassInitializer());
  Judging.erase(Member);
  return !Found.isPure() ||
         llvm::any_of(Found.Reads, [](const ValueDecl *Name) {
           return !Name->getType().isConstQualified();
         });
}

/// Whether \p Class runs code that could reach beyond the object when it is
/// made from nothing, copied, assigned or destroyed. Other constructors are
/// judged where they are called.
static bool runsOwnCode(const CXXRecordDecl &Class) {
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  auto ReachesOut = [](const CXXConstructorDecl *Constructor) {
    return (Constructor->isDefaultConstructor() ||
            Constructor->isCopyOrMoveConstructor()) &&
           Constructor->isUserProvided() && !staysWithinObject(*Constructor);
  };
  return (Destructor &&
          (Destructor->isUserProvided() || Destructor->isVirtual())) ||
         llvm::any_of(Class.ctors(), ReachesOut) ||
         llvm::any_of(Class.methods(),
                      [](const CXXMethodDecl *Method) {
                        return Method->isUserProvided() &&
                               (Method->isCopyAssignmentOperator() ||
                                Method->isMoveAssignmentOperator());
                      }) ||
         llvm::any_of(Class.fields(), hasDefaultWithEffects);
}

/// Whether the standard class \p Instance calls a deleter or an allocator of
/// the user's.
static bool hasOwnPolicy(const ClassTemplateSpecializationDecl &Instance) {
  SmallVector<QualType> Arguments;
  addTypeArguments(Instance.getTemplateArgs().asArray(), Arguments);
  if (Arguments.size() < 2)
    return false;
  const CXXRecordDecl *Last = Arguments.back()->getAsCXXRecordDecl();
  if (Last && Last->isInStdNamespace())
    return false;
  return Instance.getName() == "unique_ptr" ||
         !Instance
              .lookup(&Instance.getASTContext().Idents.get("allocator_type"))
              .empty();
}

Lifetime lifetimeOf(QualType Type) {
  Lifetime Result = Lifetime::Trivial;
  SmallVector<QualType> Pending{Type};
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> Seen;
  while (!Pending.empty()) {
    const CXXRecordDecl *Class = Pending.pop_back_val()
                                     ->getBaseElementTypeUnsafe()
                                     ->getAsCXXRecordDecl();
    if (!Class || !Seen.insert(Class).second)
      continue;
    const bool IsTrivial = Class->hasDefinition() &&
                           Class->hasTrivialDestructor() &&
                           !Class->hasNonTrivialDefaultConstructor() &&
                           !Class->hasNonTrivialCopyConstructor() &&
                           !Class->hasNonTrivialCopyAssignment();
    if (IsTrivial)
      continue;
    if (isStandardValue(*Class)) {
      const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
      if (Instance && hasOwnPolicy(*Instance))
        return Lifetime::Observable;
      if (Instance)
        addTypeArguments(Instance->getTemplateArgs().asArray(), Pending);
    } else if (!Class->hasDefinition() || runsOwnCode(*Class)) {
      return Lifetime::Observable;
    } else {
      for (const CXXBaseSpecifier &Base : Class->bases())
        Pending.push_back(Base.getType());
      for (const FieldDecl *Member : Class->fields())
        Pending.push_back(Member->getType());
    }
    if (Class->hasDefinition() && !Class->hasTrivialDestructor())
      Result = Lifetime::SelfContained;
  }
  return Result;
}

bool Effects::conflictsWith(const Effects &Other) const {
  auto Disturbs = [](const Effects &A, const Effects &B) {
    return (A.WritesMemory && (B.WritesMemory || B.ReadsMemory)) ||
           llvm::any_of(A.Writes, [&](const ValueDecl *Variable) {
             return B.Reads.contains(Variable);
           });
  };
  return Disturbs(*this, Other) || Disturbs(Other, *this);
}

namespace {
class EffectFinder {
public:
  /// With \p OwnsObject, setting a field of `this` or a local variable is no
  /// effect.
  explicit EffectFinder(bool OwnsObject = false) : OwnsObject(OwnsObject) {}

  bool visit(const Stmt &S);
  Effects take() { return std::move(Found); }

private:
  void visitName(const ValueDecl &Name);
  void visitCall(const FunctionDecl *Callee, ArrayRef<const Expr *> Arguments);
  void visitWrite(const Expr &Object);
  void mayChange(const Expr &Object);

  bool OwnsObject;
  Effects Found;
};
} // namespace

void EffectFinder::visitName(const ValueDecl &Name) {
  const auto *Variable = dyn_cast<VarDecl>(&Name);
  if (!Variable)
    return;
  const QualType Type = Variable->getType();
  Found.Reads.insert(Variable);
  // An array that is only pointed at is not read.
  Found.ReadsMemory |= Type->isReferenceType() ||
                       (!Variable->hasLocalStorage() &&
                        !Type.isConstQualified() && !Type->isArrayType());
  Found.WritesMemory |= Type.isVolatileQualified();
}

void EffectFinder::mayChange(const Expr &Object) {
  walkStatements(&Object, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S);
        Name && isa<VarDecl>(Name->getDecl())) {
      Found.Writes.insert(Name->getDecl());
      // Another name may refer to the same object.
      const QualType Type = Name->getDecl()->getType();
      Found.WritesMemory |= Type->isLValueReferenceType() &&
                            !Type.getNonReferenceType().isConstQualified();
    }
    return true;
  });
}

static bool isCast(const FunctionDecl &Callee) {
  return Callee.isInStdNamespace() && Callee.getIdentifier() &&
         (Callee.getName() == "move" || Callee.getName() == "forward");
}

static bool mayThrow(const FunctionDecl &Callee) {
  const auto *Type = Callee.getType()->getAs<FunctionProtoType>();
  return Callee.getASTContext().getLangOpts().CPlusPlus &&
         !Callee.hasAttr<NoThrowAttr>() && !(Type && Type->isNothrow());
}

/// Throwing is an effect, but running out of memory is not taken for one.
static bool onlyReads(const FunctionDecl &Callee) {
  if (Callee.isTrivial())
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee)) {
    if (Constructor->isUserProvided() && !isStandardValue(*Method->getParent()))
      return staysWithinObject(*Constructor);
    return lifetimeOf(Method->getFunctionObjectParameterType()) !=
               Lifetime::Observable ||
           (Constructor->isConstexpr() && !Constructor->isDefaultConstructor());
  }
  if (mayThrow(Callee))
    return false;
  if (Callee.hasAttr<ConstAttr>() || Callee.hasAttr<PureAttr>())
    return true;
  return Method ? Method->isConst() && isStandardValue(*Method->getParent())
                : Callee.isConstexpr() && Callee.param_empty();
}

void EffectFinder::visitCall(const FunctionDecl *Callee,
                             ArrayRef<const Expr *> Arguments) {
  const bool Moves = Callee && isCast(*Callee);
  const bool IsOpaque = !Moves && (!Callee || !onlyReads(*Callee));
  Found.WritesMemory |= IsOpaque;
  for (const Expr *Argument : Arguments) {
    const bool PointsElsewhere =
        Argument->getType()->isPointerType() &&
        !isa<clang::StringLiteral>(Argument->IgnoreParenImpCasts());
    // A library's constructor may reject a length, so a check must stay first.
    const bool MayBeRejected =
        Argument->getType()->isIntegerType() &&
        !isa<IntegerLiteral>(Argument->IgnoreImplicit()) && Callee &&
        Callee->getDeclContext()
            ->getEnclosingNamespaceContext()
            ->isStdNamespace();
    Found.ReadsMemory |= PointsElsewhere || MayBeRejected;
    const auto *Operator =
        dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
    const bool IsLent =
        (Argument->isGLValue() && !Argument->getType().isConstQualified()) ||
        (Operator && Operator->getOpcode() == UO_AddrOf);
    if (Moves || (IsLent && (IsOpaque || Argument->isXValue() ||
                             isa<CXXConstructorDecl>(Callee))))
      mayChange(*Argument);
  }
}

/// Whether \p Object is a part of `*this` or of a local variable.
static bool isOwnStorage(const Expr &Object) {
  const Expr *Part = Object.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isOwnStorage(*Element->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Part)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field && !Field->getType()->isReferenceType() &&
           (Member->isArrow()
                ? isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
                : isOwnStorage(*Member->getBase()));
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Part);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType();
}

void EffectFinder::visitWrite(const Expr &Object) {
  if (!OwnsObject || !isOwnStorage(Object))
    visitCall(nullptr, &Object);
}

/// Whether \p S fails for some operands. Like a read through a pointer, it must
/// stay after a call that may have checked them.
static bool mayTrap(const Stmt &S) {
  const auto *Division = dyn_cast<BinaryOperator>(&S);
  return isa<CXXNewExpr>(S) ||
         (Division && Division->isMultiplicativeOp() &&
          Division->getOpcode() != BO_Mul &&
          !isa<IntegerLiteral>(Division->getRHS()->IgnoreParenImpCasts()));
}

bool EffectFinder::visit(const Stmt &S) {
  if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (Field && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())) {
      Found.Fields.insert(Field);
      return false;
    }
    Found.ReadsMemory |= Member->isArrow();
  } else if (isa<CXXThisExpr>(S)) {
    Found.UsesThis = true;
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    visitName(*Name->getDecl());
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    visitCall(Callee, {Call->getArgs(), Call->getNumArgs()});
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    if (!Callee || (Method && !Method->isConst()))
      mayChange(*Call->getCallee());
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
    visitCall(Construction->getConstructor(),
              {Construction->getArgs(), Construction->getNumArgs()});
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S)) {
    walkStatements(Default->getExpr(),
                   [&](const Stmt &Part) { return visit(Part); });
  } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S)) {
    walkStatements(Argument->getExpr(),
                   [&](const Stmt &Part) { return visit(Part); });
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    Found.ReadsMemory |= Unary->getOpcode() == UO_Deref;
    if (Unary->isIncrementDecrementOp())
      visitWrite(*Unary->getSubExpr());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
             Binary && Binary->isAssignmentOp()) {
    visitWrite(*Binary->getLHS());
  }
  Found.ReadsMemory |=
      isa<ArraySubscriptExpr, CXXDependentScopeMemberExpr, ObjCIvarRefExpr>(
          S) ||
      mayTrap(S);
  Found.WritesMemory |=
      isa<CXXThrowExpr, CXXDynamicCastExpr, CXXDeleteExpr, VAArgExpr,
          AtomicExpr, StmtExpr, ObjCMessageExpr, CXXUnresolvedConstructExpr,
          CoroutineSuspendExpr>(S);
  return !isa<UnaryExprOrTypeTraitExpr>(S);
}

/// Whether \p Constructor only sets its own members, from its arguments. One
/// that is defined elsewhere may do anything.
static bool staysWithinObject(const CXXConstructorDecl &Constructor) {
  // Which instantiations have bodies depends on what else was parsed.
  const FunctionDecl *Pattern = Constructor.getTemplateInstantiationPattern();
  const FunctionDecl *Definition = nullptr;
  if (!(Pattern ? *Pattern : Constructor).hasBody(Definition))
    return false;
  // A shortcut skips the other bodies of a system header.
  if (!Definition->isConstexpr() &&
      Definition->getASTContext().getSourceManager().isInSystemHeader(
          Definition->getLocation()))
    return false;
  // A constructor can lead back to itself, by way of a member or a temporary.
  static thread_local llvm::SmallPtrSet<const FunctionDecl *, 4> Judging;
  if (!Judging.insert(Definition).second)
    return false;

  EffectFinder Finder(/*OwnsObject=*/true);
  auto Visit = [&](const Stmt &S) { return Finder.visit(S); };
  for (const CXXCtorInitializer *Initializer :
       cast<CXXConstructorDecl>(Definition)->inits())
    walkStatements(Initializer->getInit(), Visit);
  walkStatements(Definition->getBody(), Visit);
  const Effects Found = Finder.take();
  // What a template's members do shows only in their types.
  const bool HasPlainMembers =
      !Pattern || llvm::none_of(Constructor.getParent()->fields(),
                                [](const FieldDecl *Member) {
                                  return lifetimeOf(Member->getType()) ==
                                         Lifetime::Observable;
                                });
  Judging.erase(Definition);
  return HasPlainMembers && !Found.WritesMemory &&
         llvm::all_of(Found.Reads, [](const ValueDecl *Name) {
           return cast<VarDecl>(Name)->hasLocalStorage() ||
                  Name->getType().isConstQualified();
         });
}

Effects effectsOf(const Expr *Expression) {
  EffectFinder Finder;
  walkStatements(Expression, [&](const Stmt &S) { return Finder.visit(S); });
  return Finder.take();
}

} // namespace padlint
