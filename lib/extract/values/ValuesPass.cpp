// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/ValuesPass.h"
#include "ast/Walk.h"
#include "extract/values/Accesses.h"
#include "extract/values/Declarations.h"
#include "extract/values/Wholesale.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace padlint {

namespace {

class ValuesPass final : public Pass {
public:
  void collect(const ParsedUnit &Unit, Program &Into) override;
};

} // namespace

/// Copying an object neither reads a field for any purpose, nor gives it a new
/// value.
static bool onlyCopies(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  return Method && Method->isDefaulted() &&
         (Constructor ? Constructor->isCopyOrMoveConstructor()
                      : Method->isCopyAssignmentOperator() ||
                            Method->isMoveAssignmentOperator());
}

static void addCode(const Decl &Owner, const Stmt *Body,
                    ValueRecorder &Recorder, ValueFacts &Into) {
  const auto *Named = dyn_cast<NamedDecl>(&Owner);
  const bool IsUsers = Recorder.isUsers(Owner);
  FunctionTraits Calls{IsUsers ? Recorder.keyOfSymbol(Owner) : 0,
                       IsUsers && Named ? Named->getNameAsString() : ""};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner)) {
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      addAccesses(Initializer->getInit(), Owner, Recorder, Calls);
      if (const FieldDecl *Member = Initializer->getAnyMember())
        addInitialValue(*Member, Initializer->getInit(), Recorder);
    }
  }
  addAccesses(Body, Owner, Recorder, Calls);
  if (IsUsers && isa<FunctionDecl, ObjCMethodDecl, BlockDecl>(Owner))
    Into.Functions.insert(std::move(Calls));
}

static void addFields(const DeclContext &Holder, ValueRecorder &Recorder,
                      ValueFacts &Into) {
  for (const Decl *D : Holder.decls()) {
    if (const auto *Member = dyn_cast<FieldDecl>(D);
        Member && !D->isInvalidDecl()) {
      addField(*Member, Recorder, Into);
      addCode(*Member, Member->getInClassInitializer(), Recorder, Into);
      addInitialValue(*Member, Member->getInClassInitializer(), Recorder);
      addCode(*Member, Member->getBitWidth(), Recorder, Into);
    }
  }
}

static void addFunction(const FunctionDecl &Function, ValueRecorder &Recorder,
                        ValueFacts &Into) {
  addMeasuredFields(Function.getReturnType(), Recorder);
  if (!Function.doesThisDeclarationHaveABody() || onlyCopies(Function))
    return;
  // Its callers in other files learn of the definition through these.
  Recorder.placeOfResult(Function);
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    Recorder.placeOf(*Parameter);
    addMeasuredFields(Parameter->getType(), Recorder);
    addCode(*Parameter, Parameter->getInit(), Recorder, Into);
  }
  addCode(Function, Function.getBody(), Recorder, Into);
}

/// An accessor that the compiler writes reads the ivar and stores any value.
static void addAccessors(const ObjCPropertyImplDecl &Property,
                         ValueRecorder &Recorder) {
  if (const ObjCIvarDecl *Ivar = Property.getPropertyIvarDecl())
    Recorder.note(Recorder.keyOf(*Ivar), ValueUse::Addressed,
                  Property.getPropertyDecl()->getLocation());
}

void ValuesPass::collect(const ParsedUnit &Unit, Program &Into) {
  Places Where(Unit.Context.getSourceManager(), Unit.Options.Root);
  ValueFacts &Facts = Into.Numbers;
  ValueRecorder Recorder(Unit.Context, Where, Facts);
  // A library's templates call the user's constructors, and convert to enums.
  walkDeclarations(Unit.Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    const auto *Function = dyn_cast<FunctionDecl>(&D);
    if (D.isInvalidDecl() || D.isTemplated() ||
        (!Recorder.isUsers(D) &&
         !(Function && Function->isTemplateInstantiation())))
      return;
    if (Function) {
      addFunction(*Function, Recorder, Facts);
    } else if (const auto *Enum = dyn_cast<EnumDecl>(&D)) {
      if (Enum->isThisDeclarationADefinition())
        addEnum(*Enum, Recorder, Facts);
    } else if (isa<RecordDecl, ObjCContainerDecl>(D)) {
      addFields(*cast<DeclContext>(&D), Recorder, Facts);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D);
               Variable && !Variable->isLocalVarDecl()) {
      addMeasuredFields(Variable->getType(), Recorder);
      addCode(D, Variable->getInit(), Recorder, Facts);
      addInitialValue(*Variable, Variable->getInit(), Recorder);
    } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D)) {
      addMeasuredFields(Alias->getUnderlyingType(), Recorder);
    } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&D)) {
      addCode(D, Assertion->getAssertExpr(), Recorder, Facts);
    } else if (const auto *Property = dyn_cast<ObjCPropertyImplDecl>(&D)) {
      addAccessors(*Property, Recorder);
    } else if (isa<ObjCMethodDecl, BlockDecl, CapturedDecl>(D)) {
      addCode(D, D.getBody(), Recorder, Facts);
    }
  });
  Recorder.finish();
}

std::unique_ptr<Pass> makeValuesPass() {
  return std::make_unique<ValuesPass>();
}

} // namespace padlint
