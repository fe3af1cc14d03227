// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Accesses.h"
#include "extract/Pointers.h"
#include "extract/values/Declarations.h"
#include "extract/values/Enums.h"
#include "extract/values/Results.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

/// Records that \p Target, a field or a variable, gets \p Value.
static void addStore(const ValueDecl &Target, const Expr *Value,
                     ValueRecorder &Recorder) {
  ValuePlace *Place = Recorder.placeOf(Target);
  if (!Place || !Value || isa<ImplicitValueInitExpr>(Value))
    return;
  Place->store(resultsOf(*Value, Recorder));
  if (!Place->Site)
    return;
  const Truth Given = truthOf(*Value, Target, Recorder);
  if (Given != Truth::Literal)
    Recorder.note(Place->Key,
                  Given == Truth::Condition ? ValueUse::Tested
                                            : ValueUse::Computed,
                  Value->getExprLoc());
}

namespace {
/// Follows one mention of a field or a variable to what is done with it.
class AccessFinder {
public:
  AccessFinder(const ValueDecl &Target, SourceLocation Loc,
               ValueRecorder &Recorder)
      : Target(Target), Loc(Loc), Recorder(Recorder),
        Field(isa<FieldDecl>(Target) ? Recorder.keyOf(cast<FieldDecl>(Target))
                                     : 0),
        Place(Recorder.placeOf(Target)) {}

  void visitObject(const Expr &Object, Ancestors Around);

private:
  void note(ValueUse::Kind Is) { Recorder.note(Field, Is, Loc); }
  void noteWrite(Ancestors Around);
  void storeAnything();
  void visitValue(const Expr &Value, Ancestors Around);
  void visitChange(const Expr &Change, Ancestors Around);
  void visitEscape(const Expr &Object, Ancestors Around);

  const ValueDecl &Target;
  SourceLocation Loc;
  ValueRecorder &Recorder;
  // Either may be missing.
  ValueKey Field;
  ValuePlace *Place;
};
} // namespace

void AccessFinder::noteWrite(Ancestors Around) {
  if (const auto *Writer = Around.front().get<NamedDecl>();
      Writer && !isa<CXXConstructorDecl, CXXDestructorDecl>(Writer))
    Recorder.note(Field, ValueUse::Written, Loc, plainName(*Writer));
}

void AccessFinder::storeAnything() {
  note(ValueUse::Computed);
  if (Place)
    Place->store({Place->Limits});
}

void AccessFinder::visitValue(const Expr &Value, Ancestors Around) {
  note(ValueUse::Read);
  if (!Field || !Value.getType()->isIntegralOrEnumerationType())
    return;
  switch (consumerOf(Value, Around, Recorder.context())) {
  case Consumer::Test:
    note(ValueUse::Tested);
    return;
  case Consumer::Copy:
    return;
  case Consumer::Index:
    note(ValueUse::Index);
    [[fallthrough]];
  case Consumer::Number:
    note(ValueUse::Counted);
    return;
  case Consumer::Typed:
    note(ValueUse::Typed);
    return;
  }
}

/// \p Change is an assignment, an increment or a decrement.
void AccessFinder::visitChange(const Expr &Change, Ancestors Around) {
  noteWrite(Around);
  const auto *Assignment = dyn_cast<BinaryOperator>(&Change);
  const BinaryOperatorKind Kind =
      Assignment ? Assignment->getOpcode() : BO_AddAssign;
  if (Kind == BO_Assign) {
    addStore(Target, Assignment->getRHS(), Recorder);
  } else if (Place && llvm::is_contained(
                          {BO_OrAssign, BO_XorAssign, BO_AndAssign}, Kind)) {
    Values Both{{}, {Place->Key}};
    if (Kind != BO_AndAssign)
      Both.add(resultsOf(*Assignment->getRHS(), Recorder));
    Place->store(mixed(std::move(Both)));
    if (truthOf(*Assignment->getRHS(), Target, Recorder) != Truth::Condition)
      note(ValueUse::Computed);
  } else {
    storeAnything();
  }
  if (Kind != BO_Assign)
    note(ValueUse::Read);
  if (const auto *Step = dyn_cast<UnaryOperator>(&Change))
    note(Step->isIncrementOp() ? ValueUse::Incremented : ValueUse::Decremented);

  const auto *Outer = Around.back().get<Stmt>();
  const auto *Comma = dyn_cast_or_null<BinaryOperator>(Outer);
  if (!Outer || (isa<Expr, ReturnStmt>(Outer) && !isa<FullExpr>(Outer) &&
                 !(Comma && Comma->isCommaOp())))
    visitObject(Change, Around);
}

/// Some code gets a pointer or a reference to \p Object, or its type.
void AccessFinder::visitEscape(const Expr &Object, Ancestors Around) {
  note(ValueUse::Addressed);
  // A constant view, or the address in an atomic load, changes nothing.
  bool IsConstant = Object.getType().isConstQualified();
  for (; isa_and_nonnull<ImplicitCastExpr, ParenExpr, UnaryOperator>(
           Around.back().get<Stmt>());
       Around = Around.drop_back()) {
    const QualType Type = Around.back().get<Expr>()->getType();
    IsConstant |= (Type->isPointerType() ? Type->getPointeeType() : Type)
                      .isConstQualified();
  }
  const auto *Atomic = Around.back().get<AtomicExpr>();
  if (IsConstant || Around.back().get<UnaryExprOrTypeTraitExpr>() ||
      (Atomic && llvm::is_contained({AtomicExpr::AO__c11_atomic_load,
                                     AtomicExpr::AO__atomic_load,
                                     AtomicExpr::AO__atomic_load_n},
                                    Atomic->getOp())))
    return;
  noteWrite(Around);
  storeAnything();
}

void AccessFinder::visitObject(const Expr &Object, Ancestors Around) {
  const auto *Outer = Around.back().get<Expr>();
  const auto *Cast = dyn_cast_or_null<CastExpr>(Outer);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Outer);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(Outer);
  if (!Field && !Place)
    return;
  if (Object.isPRValue()) {
    visitValue(Object, Around);
  } else if (isa_and_nonnull<ParenExpr, ConditionalOperator>(Outer) ||
             (isa_and_nonnull<ImplicitCastExpr>(Outer) &&
              llvm::is_contained({CK_NoOp, CK_LValueToRValue},
                                 Cast->getCastKind()))) {
    if (isa<ConditionalOperator>(Outer))
      note(ValueUse::Typed);
    visitObject(*Outer, Around.drop_back());
  } else if ((Binary && Binary->isAssignmentOp() &&
              Binary->getLHS() == &Object) ||
             (Unary && Unary->isIncrementDecrementOp())) {
    visitChange(*Outer, Around.drop_back());
  } else if (Cast && Cast->getCastKind() == CK_ToVoid) {
    note(ValueUse::Read);
  } else {
    visitEscape(Object, Around);
  }
}

static void addArguments(const FunctionDecl *Callee,
                         ArrayRef<const Expr *> Given,
                         ValueRecorder &Recorder) {
  if (Callee)
    for (const auto [Parameter, Value] : llvm::zip(Callee->parameters(), Given))
      addStore(*Parameter, Value, Recorder);
}

static void addElements(QualType Type, ArrayRef<const Expr *> Elements,
                        ValueRecorder &Recorder) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isUnion())
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    Elements = Elements.drop_front(
        std::min<size_t>(Class->getNumBases(), Elements.size()));
  for (const FieldDecl *Member : Record->fields()) {
    if (Member->isUnnamedBitField() || Elements.empty())
      continue;
    addStore(*Member, Elements.front(), Recorder);
    Elements = Elements.drop_front();
  }
}

/// A function that is not called where it is named may get any arguments.
static void addFunctionName(const FunctionDecl &Function, Ancestors Around,
                            ValueRecorder &Recorder) {
  if (Around.size() > 1 && Around.back().get<ImplicitCastExpr>())
    if (const auto *Call = Around.drop_back().back().get<CallExpr>();
        Call && Call->getCallee() == Around.back().get<Expr>())
      return;
  for (const ParmVarDecl *Parameter : Function.parameters())
    if (ValuePlace *Place = Recorder.placeOf(*Parameter))
      Place->store({Place->Limits});
}

void addValueFacts(const Stmt &S, Ancestors Around, ValueRecorder &Recorder) {
  const auto *Function = Around.front().get<FunctionDecl>();
  if (const auto *Return = dyn_cast<ReturnStmt>(&S);
      Return && Return->getRetValue() && Function)
    if (ValuePlace *Result = Recorder.placeOfResult(*Function))
      Result->store(resultsOf(*Return->getRetValue(), Recorder));
  const auto *E = dyn_cast<Expr>(&S);
  if (!E)
    return;

  addEnumUses(*E, Around, Recorder);
  for (const FieldDecl *Member : offsetFields(*E))
    Recorder.note(Recorder.keyOf(*Member), ValueUse::Addressed,
                  E->getExprLoc());
  if (const ValueDecl *Target = namedStorage(*E)) {
    AccessFinder(*Target, E->getExprLoc(), Recorder).visitObject(*E, Around);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(E);
             Name && isa<FunctionDecl>(Name->getDecl())) {
    addFunctionName(*cast<FunctionDecl>(Name->getDecl()), Around, Recorder);
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const bool HasObject =
        isa<CXXOperatorCallExpr>(Call) &&
        isa_and_nonnull<CXXMethodDecl>(Call->getDirectCallee());
    addArguments(
        Call->getDirectCallee(),
        ArrayRef(Call->getArgs(), Call->getNumArgs()).drop_front(HasObject),
        Recorder);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(E)) {
    addArguments(Construction->getConstructor(),
                 {Construction->getArgs(), Construction->getNumArgs()},
                 Recorder);
  } else if (const auto *List = dyn_cast<InitListExpr>(E);
             List && List->isSemanticForm() && !List->isTransparent()) {
    addElements(E->getType(), {List->getInits(), List->getNumInits()},
                Recorder);
  } else if (const auto *Elements = dyn_cast<CXXParenListInitExpr>(E)) {
    addElements(E->getType(), Elements->getInitExprs(), Recorder);
  }
}

void addValueFacts(const Decl &D, ValueRecorder &Recorder) {
  addEnumDefiner(D, Recorder);
  if (const auto *Member = dyn_cast<FieldDecl>(&D)) {
    addField(*Member, Recorder);
    addStore(*Member, Member->getInClassInitializer(), Recorder);
  } else if (const auto *Class = dyn_cast<ObjCImplementationDecl>(&D)) {
    // No walk of the source meets the ivars of properties.
    for (const ObjCIvarDecl *Ivar : Class->ivars())
      if (Ivar->getSynthesize())
        addField(*Ivar, Recorder);
  } else if (const auto *Enum = dyn_cast<EnumDecl>(&D)) {
    addEnum(*Enum, Recorder);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    addStore(*Variable, Variable->getInit(), Recorder);
  } else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D)) {
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten() && Initializer->getAnyMember())
        addStore(*Initializer->getAnyMember(), Initializer->getInit(),
                 Recorder);
  } else if (const auto *Property = dyn_cast<ObjCPropertyImplDecl>(&D);
             Property && Property->getPropertyIvarDecl()) {
    // An accessor that the compiler writes reads the ivar and stores any value.
    Recorder.note(Recorder.keyOf(*Property->getPropertyIvarDecl()),
                  ValueUse::Addressed, D.getLocation());
  }
}

} // namespace padlint
