// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Extractor.h"

#include "ast/ParseErrors.h"
#include "ast/Walk.h"
#include "extract/Comments.h"
#include "extract/Declarations.h"
#include "extract/Digest.h"
#include "extract/Lists.h"
#include "extract/Offsets.h"
#include "extract/Statements.h"
#include "extract/UnseenText.h"
#include "extract/values/Accesses.h"
#include "model/Encoding.h"

#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace padlint {

namespace {

/// Visits the statements, types and attributes of one declaration at a time.
class Extractor : public RecursiveASTVisitor<Extractor> {
public:
  /// \p Values is null unless advice is wanted.
  Extractor(Extraction &Unit, ValueRecorder *Values)
      : Unit(Unit), Values(Values), Meaning(Unit.Context) {}

  void extract(const Decl &D);

  static bool shouldVisitImplicitCode() { return true; }
  static bool shouldWalkTypesOfTypeLocs() { return false; }
  bool TraverseDecl(Decl *D);
  bool TraverseInitListExpr(InitListExpr *List);
  bool VisitUnaryTransformTypeLoc(UnaryTransformTypeLoc Trait) {
    if (Values && Trait.getTypePtr()->getUTTKind() ==
                      UnaryTransformType::EnumUnderlyingType)
      Values->note(Values->keyOfEnum(Trait.getTypePtr()->getBaseType()),
                   ValueUse::Typed, Trait.getBeginLoc());
    return true;
  }
  bool dataTraverseStmtPre(Stmt *S) {
    Path.push_back(DynTypedNode::create(*S));
    return true;
  }
  bool dataTraverseStmtPost(Stmt *S);

private:
  void addOrderFacts(const Decl &D);
  void freezeArguments(ArrayRef<TemplateArgument> Arguments,
                       SourceLocation Loc);

  Extraction &Unit;
  ValueRecorder *Values;
  Digest Meaning;
  const Decl *Root = nullptr;
  /// The nodes from Root to the one that is being visited.
  SmallVector<DynTypedNode, 0> Path;
  /// A library's templates can initialize a user's record by position. What
  /// else they do is judged at the call.
  bool InSystemHeader = false;
  /// Not set in a template, since each instantiation has its own facts.
  std::optional<FactBuilder> Facts;
};

class UsesPass final : public Pass {
public:
  explicit UsesPass(bool WithValues) : WithValues(WithValues) {}

  void watch(Preprocessor &Macros) override { Unseen.watch(Macros); }
  void collect(const ParsedUnit &Parsed, Program &Into) override;

private:
  bool WithValues;
  UnseenText Unseen;
};

} // namespace

/// Whether \p D has no facts apart from the declaration around it.
static bool isPartOfParent(const Decl &D) {
  if (isa<FieldDecl, ParmVarDecl, EnumConstantDecl, CapturedDecl>(D))
    return true;
  return !isa<DeclContext, TemplateDecl>(D) &&
         D.getLexicalDeclContext()->isFunctionOrMethod();
}

/// The AST keeps the value of such an argument, and not always its list.
void Extractor::freezeArguments(ArrayRef<TemplateArgument> Arguments,
                                SourceLocation Loc) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Pack)
      freezeArguments(Argument.getPackAsArray(), Loc);
    else if (Argument.getKind() == TemplateArgument::Declaration &&
             isa<TemplateParamObjectDecl>(Argument.getAsDecl()))
      Unit.Uses.freezeAll(Argument.getAsDecl()->getType(),
                          because(Code::TemplateArgument), Loc);
}

void Extractor::addOrderFacts(const Decl &D) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    freezeArguments(Instance->getTemplateArgs().asArray(),
                    Instance->getPointOfInstantiation());
  else if (const auto *Function = dyn_cast<FunctionDecl>(&D);
           Function && Function->getTemplateSpecializationArgs())
    freezeArguments(Function->getTemplateSpecializationArgs()->asArray(),
                    Function->getPointOfInstantiation());

  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D);
      Constructor && Constructor->doesThisDeclarationHaveABody())
    addConstructorList(*Constructor, Unit.Uses);
  else if (const auto *Bindings = dyn_cast<DecompositionDecl>(&D))
    addBindingList(*Bindings, Unit.Uses);
  else if (const auto *Record = dyn_cast<RecordDecl>(&D);
           Record && Record->isCompleteDefinition())
    addCommentFacts(*Record, Unit.Uses);
}

bool Extractor::TraverseDecl(Decl *D) {
  if (!D || D->isInvalidDecl() || (D != Root && !isPartOfParent(*D)))
    return true;
  addOrderFacts(*D);
  if (Values && !Root->isTemplated())
    addValueFacts(*D, *Values);
  Path.push_back(DynTypedNode::create(*D));
  if (const auto *Variable = dyn_cast<VarDecl>(D);
      Variable && Facts && !isa<ParmVarDecl>(D))
    Facts->declare(*Variable);

  // The base class leaves the members of an instantiation to its template.
  if (auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(D);
      Instance && !Instance->isExplicitSpecialization())
    RecursiveASTVisitor::TraverseCXXRecordDecl(Instance);
  else if (auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    RecursiveASTVisitor::TraverseVarDecl(Variable);
  else if (!D->getAsFunction() || !D->getAsFunction()->isDefaulted())
    RecursiveASTVisitor::TraverseDecl(D);

  Path.pop_back();
  if (Facts)
    addDeclarationFacts(*D, *Facts);
  return true;
}

/// The base class visits both forms of a list, which takes exponential time.
bool Extractor::TraverseInitListExpr(InitListExpr *List) {
  for (Stmt *Value : List->children())
    TraverseStmt(Value);
  return true;
}

bool Extractor::dataTraverseStmtPost(Stmt *S) {
  Path.pop_back();
  if (const auto *List = dyn_cast<InitListExpr>(S)) {
    if (List->isSemanticForm() && List->getSyntacticForm())
      addBracedLists(*List, Unit.Uses);
  } else if (const auto *Arguments = dyn_cast<CXXParenListInitExpr>(S)) {
    addParenthesisedList(*Arguments, Unit.Uses);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
    addArgumentList(*Construction, Unit.Uses);
  }
  if (!InSystemHeader)
    addOffsetFacts(*S, Unit.Uses);

  const auto *E = dyn_cast<Expr>(S);
  if (E && (E->getType().isNull() || E->isInstantiationDependent()))
    return true;
  if (Values && !Root->isTemplated())
    addValueFacts(*S, Path, *Values);
  if (!Facts)
    return true;
  addStatementFacts(*S, *Facts);
  if (E)
    Meaning.add(*E);
  return true;
}

void Extractor::extract(const Decl &D) {
  if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, ExportDecl>(D) ||
      isPartOfParent(D))
    return;
  InSystemHeader =
      Unit.Context.getSourceManager().isInSystemHeader(D.getLocation());
  if (InSystemHeader &&
      (D.isTemplated() || !Unit.Context.getLangOpts().CPlusPlus))
    return;
  if (!InSystemHeader && !D.isTemplated() && D.getLocation().isValid())
    Facts.emplace(Unit, D);
  Root = &D;
  Unit.Uses.enter(D);
  TraverseDecl(const_cast<Decl *>(&D));
  if (!Facts)
    return;

  FunctionFacts Found = Facts->finish();
  Facts.reset();
  Meaning.finish(Found);
  if (Found.Key || Found.ValueDigest || !Found.Facts.empty() ||
      !Found.Calls.empty()) {
    const uint64_t Id = stableHash(Found);
    Unit.Out.Functions.emplace(Id, std::move(Found));
  }
}

/// Code that did not parse can hide any use. Ivars are only used by name.
static void addUnparsedUses(const std::string &File, Program &Into) {
  FunctionFacts Lost{.Where = {File}};
  for (const Shape &Type : llvm::make_second_range(Into.Shapes))
    if (Type.Site)
      Lost.Facts.push_back(
          {.Is = Fact::Unknown, .Type = Type.Key, .Why = Code::UserLacksSDK});
  const uint64_t Id = stableHash(Lost);
  Into.Functions.emplace(Id, std::move(Lost));
}

void UsesPass::collect(const ParsedUnit &Parsed, Program &Into) {
  const SourceManager &Sources = Parsed.Context.getSourceManager();
  Extraction Unit(Parsed.Context, Parsed.Options.Root, Into);
  ValueRecorder Values(Unit);
  Extractor Visitor(Unit, WithValues ? &Values : nullptr);
  walkDeclarations(Parsed.Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    Visitor.extract(D);
    if (!D.isInvalidDecl() && !Sources.isInSystemHeader(D.getLocation()))
      Unseen.visit(D, Unit);
  });
  Unseen.finish(Unit);
  Unit.Types.finish();
  Unit.Uses.finish();
  Values.finish();
  for (const auto &[Loc, Option] : Parsed.Errors.Warnings)
    Into.Warnings.insert(
        {because(Code::NewWarning, Option), Unit.Where.locate(Loc)});
  if (Parsed.Errors.AreExpected && !Parsed.Errors.all().empty())
    addUnparsedUses(Unit.Where.nameOf(Sources.getMainFileID()), Into);
}

std::unique_ptr<Pass> makeUsesPass(bool WithValues) {
  return std::make_unique<UsesPass>(WithValues);
}

} // namespace padlint
