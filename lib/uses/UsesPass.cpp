// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/UsesPass.h"
#include "ast/ParseErrors.h"
#include "ast/Statements.h"
#include "ast/Walk.h"
#include "uses/Hazards.h"
#include "uses/InactiveCode.h"
#include "uses/Lists.h"
#include "uses/Overlays.h"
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
  UseFinder(UseRecorder &Uses, const InactiveRanges &Ranges)
      : Uses(Uses), Hazards(Uses), Inactive(Ranges, Uses) {}

  void visit(const Decl &D);
  void finish() { Inactive.finish(); }

private:
  void visitFunction(const FunctionDecl &Function);
  void visitRecord(const RecordDecl &Record);
  void visitTemplateArguments(ArrayRef<TemplateArgument> Arguments,
                              SourceLocation Loc);
  void search(const Stmt *Body, QualType Result = {});
  void visitLists(const Stmt &S, QualType Result);

  UseRecorder &Uses;
  HazardFinder Hazards;
  InactiveCode Inactive;
  /// A library's templates move users' records as bytes all the time, but never
  /// look inside. They can still initialize one by position.
  bool InSystemHeader = false;
};
} // namespace

void UseFinder::visitLists(const Stmt &S, QualType Result) {
  if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    if (List->isSemanticForm() && List->getSyntacticForm()) {
      addBracedLists(*List, Uses);
      Inactive.noteList(*List);
    }
  } else if (const auto *Arguments = dyn_cast<CXXParenListInitExpr>(&S)) {
    addParenthesisedList(*Arguments, Uses);
  } else if (const auto *Construction =
                 dyn_cast<CXXUnresolvedConstructExpr>(&S)) {
    if (Construction->isListInitialization())
      addDependentList(Construction->getTypeAsWritten(),
                       Construction->getArg(0), Uses);
  } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
    addDependentList(New->getAllocatedType(), New->getInitializer(), Uses);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    for (const TemplateArgumentLoc &Argument : Name->template_arguments())
      if (Argument.getArgument().getKind() == TemplateArgument::Expression)
        search(Argument.getSourceExpression());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S);
             Return && !Result.isNull()) {
    addDependentList(Result, Return->getRetValue(), Uses);
  }
}

void UseFinder::search(const Stmt *Body, QualType Result) {
  walkStatements(Body, [&](const Stmt &S) {
    visitLists(S, Result);
    if (!InSystemHeader)
      Hazards.visit(S);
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
    addDependentList(Member->getType(), Member->getInClassInitializer(), Uses);
  }
  if (Record.isUnion() && Record.isCompleteDefinition() && !InSystemHeader &&
      !Record.isDependentType())
    noteUnion(Record, Uses);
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
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      search(Initializer->getInit());
      if (const FieldDecl *Member = Initializer->getAnyMember())
        addDependentList(Member->getType(), Initializer->getInit(), Uses);
    }
  }
  Inactive.noteFunction(Function);
  search(Function.getBody(), Function.getReturnType());
}

void UseFinder::visit(const Decl &D) {
  InSystemHeader =
      Uses.context().getSourceManager().isInSystemHeader(D.getLocation());
  if (D.isInvalidDecl() || (InSystemHeader && D.isTemplated()))
    return;
  if (const auto *Name = dyn_cast<TypeDecl>(&D); Name && !InSystemHeader)
    Inactive.noteName(*Name);

  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    visitFunction(*Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (const auto *Bindings = dyn_cast<DecompositionDecl>(Variable))
      addBindingList(*Bindings, Uses);
    addDependentList(Variable->getType(), Variable->getInit(), Uses);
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
  void watch(Preprocessor &Macros) override {
    watchInactiveRanges(Macros, Inactive);
  }
  void collect(const ParsedUnit &Unit, Program &Into) override;

private:
  InactiveRanges Inactive;
};
} // namespace

/// Body that did not parse can hide an initializer. Ivars have none.
static void freezeStructs(const std::string &File, Program &Into) {
  for (const Record &R : llvm::make_second_range(Into.Records))
    if (!R.ObjC && R.Author == Authorship::User)
      Into.Facts.insert({.Site = R.Site,
                         .Why = because(Code::UserLacksSDK),
                         .Where = {File}});
}

void UsesPass::collect(const ParsedUnit &Unit, Program &Into) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  Places Where(Sources, Unit.Options.Root);
  UseRecorder Uses(Unit.Context, Where, Into);
  UseFinder Finder(Uses, Inactive);
  walkDeclarations(Unit.Context, /*SystemHeaders=*/true,
                   [&](const Decl &D) { Finder.visit(D); });
  Finder.finish();
  if (Unit.Errors.AreExpected && !Unit.Errors.all().empty())
    freezeStructs(Where.nameOf(Sources.getMainFileID()), Into);
}

std::unique_ptr<Pass> makeUsesPass() { return std::make_unique<UsesPass>(); }

} // namespace padlint
