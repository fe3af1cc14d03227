// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Statements.h"

#include "ast/Names.h"
#include "extract/Calls.h"
#include "extract/Casts.h"
#include "extract/Pointers.h"
#include "lex/Words.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;

namespace padlint {

namespace {

class StatementFacts : public ConstStmtVisitor<StatementFacts> {
public:
  explicit StatementFacts(FactBuilder &Out) : Out(Out), Unit(Out.unit()) {}

  void VisitStmt(const Stmt *S);
  void VisitExpr(const Expr *E);
  void VisitAsmStmt(const AsmStmt *S);
  void VisitReturnStmt(const ReturnStmt *S) {
    if (S->getRetValue())
      Out.addReturn(*S->getRetValue());
  }
  /// A `switch` tells values apart, and does not only test for zero.
  void VisitSwitchStmt(const SwitchStmt *) {}
  void VisitCaseStmt(const CaseStmt *S) { Out.discard(S->getSubStmt()); }

  void VisitDeclRefExpr(const DeclRefExpr *E);
  void VisitMemberExpr(const MemberExpr *E);
  void VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *E);
  void VisitOffsetOfExpr(const OffsetOfExpr *E) { addOffset(*E, *E, Out); }
  void VisitInitListExpr(const InitListExpr *E);
  void VisitBlockExpr(const BlockExpr *E);
  void VisitAtomicExpr(const AtomicExpr *E);
  void VisitVAArgExpr(const VAArgExpr *E);

  void VisitParenExpr(const ParenExpr *E) { Out.forward(E->getSubExpr(), *E); }
  void VisitFullExpr(const FullExpr *E) { Out.forward(E->getSubExpr(), *E); }
  void VisitStmtExpr(const StmtExpr *E) {
    Out.forward(E->getSubStmt()->body_back(), *E);
  }
  void VisitConditionalOperator(const ConditionalOperator *E);
  void VisitArraySubscriptExpr(const ArraySubscriptExpr *E);
  void VisitUnaryOperator(const UnaryOperator *E);
  void VisitBinaryOperator(const BinaryOperator *E);

  void VisitCastExpr(const CastExpr *E) { addCastFacts(*E, Out); }
  void VisitCallExpr(const CallExpr *E) { addCallFacts(*E, Out); }
  void VisitCXXConstructExpr(const CXXConstructExpr *E) {
    addCallFacts(*E, Out);
  }
  void VisitCXXNewExpr(const CXXNewExpr *E) { addCallFacts(*E, Out); }
  void VisitCXXDeleteExpr(const CXXDeleteExpr *E) { addCallFacts(*E, Out); }

private:
  void store(const FieldDecl &Member, const Expr &Value);
  void assign(const BinaryOperator &E);
  void compare(const BinaryOperator &E);
  void compute(const BinaryOperator &E, BinaryOperatorKind Operation);

  FactBuilder &Out;
  Extraction &Unit;
};

} // namespace

/// The other statements only run their parts, or test them for zero.
void StatementFacts::VisitStmt(const Stmt *S) {
  if (isa<CompoundStmt, IfStmt, WhileStmt, DoStmt, ForStmt, DefaultStmt,
          LabelStmt, AttributedStmt, CXXForRangeStmt>(S))
    for (const Stmt *Part : S->children())
      Out.discard(Part);
}

/// Whether \p E means the same in any order of the fields, because it reaches
/// records only by their types and fields only by their names.
static bool goesThroughTypes(const Expr &E) {
  return isa<
      // C.
      CompoundLiteralExpr, ImplicitValueInitExpr, DesignatedInitExpr,
      DesignatedInitUpdateExpr, NoInitExpr, BinaryConditionalOperator,
      OpaqueValueExpr, ChooseExpr, GenericSelectionExpr, PseudoObjectExpr,
      // C++. The check of an edit compares the values of traits and concepts.
      CXXThisExpr, CXXThrowExpr, CXXDefaultArgExpr, CXXDefaultInitExpr,
      CXXBindTemporaryExpr, MaterializeTemporaryExpr, CXXScalarValueInitExpr,
      CXXStdInitializerListExpr, CXXParenListInitExpr, CXXInheritedCtorInitExpr,
      CXXRewrittenBinaryOperator, CXXPseudoDestructorExpr, CXXTypeidExpr,
      CXXNoexceptExpr, LambdaExpr, ArrayInitLoopExpr, SourceLocExpr,
      SubstNonTypeTemplateParmExpr, CoroutineSuspendExpr, TypeTraitExpr,
      ConceptSpecializationExpr, RequiresExpr,
      // Objective-C.
      ObjCMessageExpr, ObjCIvarRefExpr, ObjCPropertyRefExpr>(E);
}

void StatementFacts::VisitExpr(const Expr *E) {
  if (goesThroughTypes(*E))
    return;
  const StringRef Construct = E->getStmtClassName();
  Out.addUnknown(E->getType(), Construct, E->getExprLoc());
  if (const auto *Encoding = dyn_cast<ObjCEncodeExpr>(E))
    Out.addUnknown(Encoding->getEncodedType(), Construct, E->getExprLoc());
  for (const Stmt *Part : E->children())
    if (const auto *Value = dyn_cast_or_null<Expr>(Part))
      Out.addUnknown(Value->getType(), Construct, E->getExprLoc());
}

void StatementFacts::VisitAsmStmt(const AsmStmt *S) {
  const std::string Text = S->generateAsmString(Unit.Context);
  // An empty one only keeps the optimiser from dropping its operands.
  if (StringRef(Text).trim().empty())
    return;
  addWords(Text, Unit.Out.AssemblyWords);
  for (const Stmt *Part : const_cast<AsmStmt *>(S)->children()) {
    const auto &Given = *cast<Expr>(Part);
    const QualType Pointee = pointeeBeforeCasts(Given);
    const QualType Type = Pointee.isNull() ? Given.getType() : Pointee;
    Out.addUnknown(Type, "asm", S->getAsmLoc());
    Unit.Uses.freezeAll(Type, because(Code::Assembly), S->getAsmLoc());
    if (const FieldDecl *Member = addressedField(Given);
        Member && ownerOf(*Member))
      Out.add({.Is = Fact::Unknown,
               .Type = Unit.Types.keyOf(*ownerOf(*Member)),
               .Why = Code::Assembly},
              S->getAsmLoc());
  }
}

void StatementFacts::VisitDeclRefExpr(const DeclRefExpr *E) {
  if (const auto *Function = dyn_cast<FunctionDecl>(E->getDecl()))
    Out.give(*E, {.Function = Function});
  else
    Out.give(*E, {Operand::Variable, Out.nodeOf(*E->getDecl())});
  addLibraryFacts(*E->getDecl(), E->getLocation(), Out);
}

void StatementFacts::VisitMemberExpr(const MemberExpr *E) {
  if (isa<FieldDecl>(E->getMemberDecl()))
    Out.give(*E, {.Is = Operand::Object, .Field = E});
  else if (const auto *Method = dyn_cast<CXXMethodDecl>(E->getMemberDecl()))
    Out.give(*E, {.Function = Method});
  addLibraryFacts(*E->getMemberDecl(), E->getMemberLoc(), Out);
}

void StatementFacts::VisitUnaryExprOrTypeTraitExpr(
    const UnaryExprOrTypeTraitExpr *E) {
  if (!E->isArgumentType())
    Out.discard(E->getArgumentExpr());
  // No order of the fields changes an alignment.
  const QualType Type = E->getTypeOfArgument().getNonReferenceType();
  if (E->getKind() == UETT_AlignOf || E->getKind() == UETT_PreferredAlignOf ||
      !recordOf(Type.getAtomicUnqualifiedType()))
    return;
  if (E->getKind() != UETT_SizeOf) {
    VisitExpr(E);
    Out.addUnknown(Type, E->getStmtClassName(), E->getExprLoc());
    return;
  }
  Out.give(*E, Out.define({.Is = Fact::SizeOf,
                           .Type = Unit.Types.keyOf(Type),
                           .Number = bytesOf(Type, Unit.Context).value_or(0)},
                          E->getExprLoc()));
}

void StatementFacts::store(const FieldDecl &Member, const Expr &Value) {
  if (Member.getType()->isVoidPointerType() && Out.has(Value))
    Out.add(
        {.Is = Fact::Store, .From = Out.take(Value), .Name = plainName(Member)},
        Value.getExprLoc());
}

void StatementFacts::VisitInitListExpr(const InitListExpr *E) {
  if (E->getNumInits() != 1 || !E->getInit(0))
    return;
  if (const FieldDecl *Member = E->getInitializedFieldInUnion())
    store(*Member, *E->getInit(0));
  else if (E->getType()->isScalarType())
    Out.forward(E->getInit(0), *E);
}

void StatementFacts::VisitBlockExpr(const BlockExpr *E) {
  for (const BlockDecl::Capture &Captured : E->getBlockDecl()->captures())
    Out.expose(Out.nodeOf(*Captured.getVariable()), E->getExprLoc());
}

/// The size of an atomic object decides whether it needs a lock and a library.
void StatementFacts::VisitAtomicExpr(const AtomicExpr *E) {
  if (recordOf(E->getValueType()))
    Out.addUnknown(E->getValueType(), "atomic", E->getExprLoc());
}

void StatementFacts::VisitVAArgExpr(const VAArgExpr *E) {
  if (const SymbolKey Type = Unit.Types.keyBehind(E->getType()))
    Out.add({.Is = Fact::Retype, .Type = Type}, E->getExprLoc());
}

void StatementFacts::VisitConditionalOperator(const ConditionalOperator *E) {
  Out.discard(E->getCond());
  if (E->isGLValue() || !hasNodes(E->getType(), Unit) ||
      (!Out.has(*E->getTrueExpr()) && !Out.has(*E->getFalseExpr())))
    return;
  const Node Either = Out.define(
      {.Is = Fact::Copy, .From = Out.take(*E->getTrueExpr())}, E->getExprLoc());
  Out.add(
      {.Is = Fact::Copy, .To = Either, .From = Out.take(*E->getFalseExpr())},
      E->getExprLoc());
  Out.give(*E, Either);
}

void StatementFacts::VisitArraySubscriptExpr(const ArraySubscriptExpr *E) {
  const Expr &Base = *E->getBase();
  if (const auto *Decay = dyn_cast<ImplicitCastExpr>(&Base);
      Decay && Decay->getCastKind() == CK_ArrayToPointerDecay &&
      isa<MemberExpr>(Decay->getSubExpr()->IgnoreParens())) {
    if (const std::optional<Operand> Array = Out.take(Base, Operand::Value))
      Out.give(*E, {.Is = Operand::Object, .Field = Array->Field});
  } else if (Out.has(Base)) {
    Out.give(*E, {Operand::Object, Out.define({.Is = Fact::Advance,
                                               .From = Out.take(Base),
                                               .With = Out.take(*E->getIdx())},
                                              E->getExprLoc())});
  }
}

void StatementFacts::VisitUnaryOperator(const UnaryOperator *E) {
  const Expr &Sub = *E->getSubExpr();
  if (E->getOpcode() == UO_LNot) {
    Out.discard(&Sub);
  } else if (E->getOpcode() == UO_Extension) {
    Out.forward(&Sub, *E);
  } else if (E->getOpcode() == UO_AddrOf) {
    addAddressOf(Sub, *E, Out);
  } else if (E->getOpcode() == UO_Deref) {
    if (std::optional<Operand> Pointer = Out.take(Sub, Operand::Value)) {
      Pointer->Is = Pointer->Function ? Operand::Value : Operand::Object;
      Out.give(*E, *Pointer);
    }
  } else if (E->isIncrementDecrementOp() && Sub.getType()->isPointerType()) {
    if (const std::optional<Operand> Local = Out.take(Sub, Operand::Variable)) {
      Out.add({.Is = Fact::Advance, .To = Local->Held, .From = Local->Held},
              E->getExprLoc());
      Out.give(*E, {E->isGLValue() ? Operand::Variable : Operand::Value,
                    Local->Held});
    }
  }
}

void StatementFacts::assign(const BinaryOperator &E) {
  if (const auto Local = Out.take(*E.getLHS(), Operand::Variable)) {
    Out.add(
        {.Is = Fact::Copy, .To = Local->Held, .From = Out.take(*E.getRHS())},
        E.getExprLoc());
    Out.give(E,
             {E.isGLValue() ? Operand::Variable : Operand::Value, Local->Held});
  } else if (const auto *Target =
                 dyn_cast<MemberExpr>(E.getLHS()->IgnoreParens())) {
    if (const auto *Member = dyn_cast<FieldDecl>(Target->getMemberDecl()))
      store(*Member, *E.getRHS());
  }
}

void StatementFacts::compare(const BinaryOperator &E) {
  for (const auto &[Side, Other] :
       {std::pair(E.getLHS(), E.getRHS()), std::pair(E.getRHS(), E.getLHS())}) {
    if (!Out.has(*Side))
      continue;
    const bool IsPointer = Side->getType()->isPointerType();
    const bool TestsForZero =
        evaluate(*Other, Unit.Context) == 0 &&
        (E.isEqualityOp() || Side->getType()->isUnsignedIntegerType());
    if (TestsForZero || (IsPointer && E.isEqualityOp()))
      Out.discard(Side);
    else if (IsPointer)
      Out.define({.Is = Fact::Advance, .From = Out.take(*Side)},
                 E.getExprLoc());
  }
}

void StatementFacts::compute(const BinaryOperator &E,
                             BinaryOperatorKind Operation) {
  const Expr *Left = E.getLHS();
  const Expr *Right = E.getRHS();
  if (Right->getType()->isPointerType() && !Left->getType()->isPointerType())
    std::swap(Left, Right);
  // Typed arithmetic counts whole records, so only its integer has a node.
  if (!hasNodes(E.getType(), Unit) || (!Out.has(*Left) && !Out.has(*Right)))
    return;

  Fact Step{Fact::Subtract};
  if (Operation == BO_Mul)
    Step = {.Is = Fact::Multiply,
            .Number =
                static_cast<uint64_t>(evaluate(E, Unit.Context).value_or(0))};
  else if (Operation == BO_Div)
    Step.Is = Fact::Divide;
  else if (Operation == BO_Add)
    Step.Is = Left->getType()->isPointerType() ? Fact::Advance : Fact::Add;
  else if (Operation != BO_Sub)
    return;

  Step.With = Out.take(*Right);
  if (!E.isCompoundAssignmentOp()) {
    Step.From = Out.take(*Left);
    Out.give(E, Out.define(Step, E.getExprLoc()));
  } else if (const auto Local = Out.take(*Left, Operand::Variable)) {
    Step.To = Step.From = Local->Held;
    Out.add(Step, E.getExprLoc());
    Out.give(E, {E.isGLValue() ? Operand::Variable : Operand::Value, Step.To});
  } else {
    Out.add({.Is = Fact::Escape, .From = Step.With}, E.getExprLoc());
  }
}

void StatementFacts::VisitBinaryOperator(const BinaryOperator *E) {
  if (E->getOpcode() == BO_Assign) {
    assign(*E);
  } else if (E->isCommaOp()) {
    Out.discard(E->getLHS());
    Out.forward(E->getRHS(), *E);
  } else if (E->isLogicalOp()) {
    Out.discard(E->getLHS());
    Out.discard(E->getRHS());
  } else if (E->isComparisonOp()) {
    compare(*E);
  } else {
    compute(*E, E->isCompoundAssignmentOp()
                    ? BinaryOperator::getOpForCompoundAssignment(E->getOpcode())
                    : E->getOpcode());
  }
}

void addStatementFacts(const Stmt &S, FactBuilder &Out) {
  StatementFacts(Out).Visit(&S);
}

} // namespace padlint
