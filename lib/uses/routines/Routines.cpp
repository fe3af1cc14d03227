// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/routines/Routines.h"
#include "lex/Words.h"
#include "uses/routines/Evaluator.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

RoutineCollector::RoutineCollector(UseRecorder &Uses, Places &Where,
                                   Program &Into)
    : Out(Into), Keys(Where), Shapes(Uses, Keys, Into),
      Context{Uses.context(), Where,   Keys,
              Shapes,         Pending, Into.AssemblyWords} {}

static void addBody(ArrayRef<ParmVarDecl *> Parameters, bool IsVariadic,
                    QualType Result, const Stmt *Body,
                    RoutineBuilder &Builder) {
  Routine &R = Builder.routine();
  for (const ParmVarDecl *Parameter : Parameters)
    R.Parameters.push_back(Builder.storage(*Parameter));
  R.Rest = IsVariadic ? Builder.addressOf(Builder.context().AST.VoidTy) : 0;
  R.Result = Builder.temporary(Result);
  Evaluator(Builder).run(Body);
}

/// The members of a union hold each other's values.
static void addUnion(const RecordDecl &Union, RoutineBuilder &Builder) {
  const HolderId Common = Builder.shared(
      stableHash(Builder.context().Keys.keyOf(Union)), "a union");
  for (const FieldDecl *Member : Union.fields()) {
    const SourceLocation Loc = Member->getLocation();
    const QualType Type = Member->getType();
    if (recordOf(Type)) {
      for (const FieldDecl *Other : Union.fields())
        Builder.step(Step::Overlap, Builder.record(recordOf(Type)),
                     Builder.record(recordOf(Other->getType())), Loc);
    } else if (!Type->isArrayType()) {
      Builder.step(Step::Assign, Builder.storage(*Member), Common, Loc);
      Builder.step(Step::Assign, Common, Builder.storage(*Member), Loc);
    }
  }
}

void RoutineCollector::addFunction(const FunctionDecl &Function,
                                   RoutineBuilder &Builder) {
  Routine &R = Builder.routine();
  R.Name = tableName(Function);
  R.IsEntry = Function.isExternallyVisible() && !Builder.isInSystemHeader() &&
              !Function.isTemplateInstantiation();
  R.Keys = {Keys.keyOf(Function)};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function)) {
    SmallVector<const CXXMethodDecl *> Overridden(Method->overridden_methods());
    while (!Overridden.empty()) {
      const CXXMethodDecl *Next = Overridden.pop_back_val();
      R.Keys.push_back(Keys.keyOf(*Next));
      llvm::append_range(Overridden, Next->overridden_methods());
    }
  }
  addBody(Function.parameters(), Function.isVariadic(),
          Function.getReturnType(), Function.getBody(), Builder);

  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  if (!Constructor)
    return;
  for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
    if (const FieldDecl *Member = Initializer->getAnyMember())
      Evaluator(Builder).initialize(*Member, Initializer->getInit());
    else
      Evaluator(Builder).run(Initializer->getInit());
  }
  // Nothing need name the virtual functions of an object that is made.
  for (const CXXMethodDecl *Method : Constructor->getParent()->methods())
    if (Method->isVirtual())
      Pending.push_back(Method);
}

void RoutineCollector::addOne(const Decl &D) {
  RoutineBuilder Builder(Context, D);
  Routine &R = Builder.routine();
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    addFunction(*Function, Builder);
  } else if (const auto *Method = dyn_cast<ObjCMethodDecl>(&D)) {
    R.Name = Method->getSelector().getAsString();
    R.Keys = {Keys.keyOf(D)};
    addBody(Method->parameters(), Method->isVariadic(), Method->getReturnType(),
            D.getBody(), Builder);
  } else if (const auto *Block = dyn_cast<BlockDecl>(&D)) {
    R.Name = "a block";
    R.Keys = {Keys.keyOf(D)};
    addBody(Block->parameters(), Block->isVariadic(), Context.AST.VoidPtrTy,
            D.getBody(), Builder);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    Evaluator(Builder).declare(*Variable);
  } else {
    addUnion(cast<RecordDecl>(D), Builder);
  }
  Routine Result = Builder.finish();
  if (Result.Keys.empty() && Result.Steps.empty() && Result.Calls.empty())
    return;
  const uint64_t Id = stableHash(Result);
  Out.Routines.emplace(Id, std::move(Result));
}

/// The declaration that has the code of \p D, if it has any.
static const Decl *findCode(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    const FunctionDecl *Definition = nullptr;
    // A GNU inline definition, such as a fortified wrapper, stands for a
    // function elsewhere.
    return Function->hasBody(Definition) &&
                   !Definition->isInlineBuiltinDeclaration()
               ? Definition
               : nullptr;
  }
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const auto *Record = dyn_cast<RecordDecl>(&D);
  const bool HasCode =
      (isa<ObjCMethodDecl, BlockDecl>(D) && D.hasBody()) ||
      (Variable && Variable->isFileVarDecl()) ||
      (Record && Record->isUnion() && Record->isCompleteDefinition());
  return HasCode ? &D : nullptr;
}

void RoutineCollector::add(const Decl &D) {
  if (isa<FileScopeAsmDecl>(D)) {
    const SourceManager &Sources = Context.AST.getSourceManager();
    addWords(Lexer::getSourceText(Sources.getExpansionRange(D.getSourceRange()),
                                  Sources, Context.AST.getLangOpts()),
             Out.AssemblyWords);
  }
  Pending.push_back(&D);
  while (!Pending.empty())
    if (const Decl *Next = findCode(*Pending.pop_back_val());
        Next && !Next->isInvalidDecl() && !Next->isTemplated() &&
        Seen.insert(Next).second)
      addOne(*Next);
}

} // namespace padlint
