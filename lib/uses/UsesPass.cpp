// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/UsesPass.h"
#include "ast/ParseErrors.h"
#include "ast/Statements.h"
#include "ast/Walk.h"
#include "uses/Comments.h"
#include "uses/Lists.h"
#include "uses/Offsets.h"
#include "uses/UnseenText.h"
#include "uses/routines/Routines.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

namespace {
class UseFinder {
public:
  explicit UseFinder(UseRecorder &Uses) : Uses(Uses) {}

  void visit(const Decl &D);

private:
  void visitFunction(const FunctionDecl &Function);
  void visitRecord(const RecordDecl &Record);
  void visitTemplateArguments(ArrayRef<TemplateArgument> Arguments,
                              SourceLocation Loc);
  void search(const Stmt *Body);
  void visitLists(const Stmt &S);

  UseRecorder &Uses;

  /// A library's templates move users' records as bytes all the time, but never
  /// look inside. They can still initialize one by position.
  bool InSystemHeader = false;
};
} // namespace

void UseFinder::visitLists(const Stmt &S) {
  if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    if (List->isSemanticForm() && List->getSyntacticForm())
      addBracedLists(*List, Uses);
  } else if (const auto *Arguments = dyn_cast<CXXParenListInitExpr>(&S)) {
    addParenthesisedList(*Arguments, Uses);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    for (const TemplateArgumentLoc &Argument : Name->template_arguments())
      if (Argument.getArgument().getKind() == TemplateArgument::Expression)
        search(Argument.getSourceExpression());
  }
}

void UseFinder::search(const Stmt *Body) {
  walkStatements(Body, [&](const Stmt &S) {
    visitLists(S);
    if (!InSystemHeader)
      addOffsetFacts(S, Uses);
    return true;
  });
}

/// The AST keeps the value of such an argument, and not always its list.
void UseFinder::visitTemplateArguments(ArrayRef<TemplateArgument> Arguments,
                                       SourceLocation Loc) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Pack)
      visitTemplateArguments(Argument.getPackAsArray(), Loc);
    else if (Argument.getKind() == TemplateArgument::Declaration &&
             isa<TemplateParamObjectDecl>(Argument.getAsDecl()))
      Uses.freezeAll(Argument.getAsDecl()->getType(),
                     because(Code::TemplateArgument), Loc);
}

void UseFinder::visitRecord(const RecordDecl &Record) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
    visitTemplateArguments(Instance->getTemplateArgs().asArray(),
                           Instance->getPointOfInstantiation());
  for (const FieldDecl *Member : Record.fields()) {
    search(Member->getBitWidth());
    search(Member->getInClassInitializer());
  }
  if (!Record.isCompleteDefinition() || InSystemHeader)
    return;
  addCommentFacts(Record, Uses);
  if (Record.isUnion() && !Record.isDependentType())
    addUnionFacts(Record, Uses);
}

void UseFinder::visitFunction(const FunctionDecl &Function) {
  if (const TemplateArgumentList *Arguments =
          Function.getTemplateSpecializationArgs())
    visitTemplateArguments(Arguments->asArray(),
                           Function.getPointOfInstantiation());
  for (const ParmVarDecl *Parameter : Function.parameters())
    search(Parameter->getInit());
  if (!Function.doesThisDeclarationHaveABody() || Function.isDefaulted())
    return;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function)) {
    addConstructorList(*Constructor, Uses);
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      search(Initializer->getInit());
  }
  search(Function.getBody());
}

void UseFinder::visit(const Decl &D) {
  InSystemHeader =
      Uses.context().getSourceManager().isInSystemHeader(D.getLocation());
  if (D.isInvalidDecl() || (InSystemHeader && D.isTemplated()))
    return;

  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    visitFunction(*Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (const auto *Bindings = dyn_cast<DecompositionDecl>(Variable))
      addBindingList(*Bindings, Uses);

    // A local variable's initializer is part of a function's body.
    if (!Variable->isLocalVarDecl())
      search(Variable->getInit());
  } else if (const auto *Record = dyn_cast<RecordDecl>(&D)) {
    visitRecord(*Record);
  } else if (const auto *Enum = dyn_cast<EnumDecl>(&D)) {
    for (const EnumConstantDecl *Constant : Enum->enumerators())
      search(Constant->getInitExpr());
  } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&D)) {
    search(Assertion->getAssertExpr());
  } else if (isa<ObjCMethodDecl, BlockDecl, CapturedDecl>(D)) {
    search(D.getBody());
  }
}

namespace {
class UsesPass final : public Pass {
public:
  void watch(Preprocessor &Macros) override { Unseen.watch(Macros); }
  void collect(const ParsedUnit &Unit, Program &Into) override;

private:
  UnseenText Unseen;
};
} // namespace

/// Body that did not parse can hide an initializer. Ivars have none.
static void freezeStructs(const std::string &File, Program &Into) {
  for (const Record &R : llvm::make_second_range(Into.Records))
    if (!R.ObjC && R.Author == Authorship::User)
      Into.Facts.insert({.Site = R.Site,
                         .Why = because(Code::UserLacksSDK),
                         .Where = {File},
                         .IsDoubt = true});
}

void UsesPass::collect(const ParsedUnit &Unit, Program &Into) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  Places Where(Sources, Unit.Options.Root);
  UseRecorder Uses(Unit.Context, Where, Into);
  UseFinder Finder(Uses);
  RoutineCollector Routines(Uses, Where, Into);
  walkDeclarations(Unit.Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    Finder.visit(D);
    if (D.isInvalidDecl() || Sources.isInSystemHeader(D.getLocation()))
      return;
    Unseen.visit(D, Where, Into);
    Routines.add(D);
  });
  Unseen.finish(Sources, Where, Into);
  if (Unit.Errors.AreExpected && !Unit.Errors.all().empty())
    freezeStructs(Where.nameOf(Sources.getMainFileID()), Into);
}

std::unique_ptr<Pass> makeUsesPass() { return std::make_unique<UsesPass>(); }

} // namespace padlint
