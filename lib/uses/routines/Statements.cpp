// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The statements and initializers of Evaluator.

#include "lex/Words.h"
#include "uses/Pointers.h"
#include "uses/routines/Evaluator.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

void Evaluator::fillRecord(const RecordDecl &Record, ArrayRef<Expr *> Values,
                           const FieldDecl *UnionMember) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  const size_t Bases =
      std::min<size_t>(Class ? Class->getNumBases() : 0, Values.size());
  for (const Expr *Base : Values.take_front(Bases))
    value(Base);
  Values = Values.drop_front(Bases);
  for (const FieldDecl *Member : Record.fields()) {
    if (Values.empty() || Member->isUnnamedBitField() ||
        (Record.isUnion() && Member != UnionMember))
      continue;
    initialize(*Member, Values.front());
    Values = Values.drop_front();
  }
}

void Evaluator::store(HolderId To, QualType Type, const Expr *Value) {
  if (!Value)
    return;
  const auto *Braces = dyn_cast<InitListExpr>(Value->IgnoreParens());
  const auto *Parentheses = dyn_cast<CXXParenListInitExpr>(Value);
  if (!Braces && !Parentheses) {
    Out.step(Step::Assign, value(Value), To, Value->getExprLoc());
    return;
  }
  if (Braces && Braces->getSemanticForm())
    Braces = Braces->getSemanticForm();
  const ArrayRef<Expr *> Values =
      Braces ? Braces->inits() : ArrayRef<Expr *>(Parentheses->getInitExprs());
  const RecordDecl *Record = Type->isRecordType() ? recordOf(Type) : nullptr;
  if (Record && (!Braces || !Braces->isTransparent())) {
    fillRecord(*Record, Values,
               Braces ? Braces->getInitializedFieldInUnion()
                      : Parentheses->getInitializedFieldInUnion());
    return;
  }
  // An array of numbers is known by its address, and holds none that are
  // followed.
  const bool HoldsNumbers =
      Type->isArrayType() && AST.getBaseElementType(Type)->isArithmeticType();
  for (const Expr *Element : Values)
    if (Element)
      store(HoldsNumbers ? 0 : To, Element->getType(), Element);
}

/// Whether the array that \p Value initializes holds more than zeros.
static bool givesValues(const Expr &Value, const ASTContext &AST) {
  const auto *List = dyn_cast<InitListExpr>(Value.IgnoreParens());
  if (const auto *Text = dyn_cast<clang::StringLiteral>(Value.IgnoreParens()))
    return Text->getLength();
  return List && llvm::any_of(List->inits(), [&](const Expr *Element) {
           return Element && !isa<ImplicitValueInitExpr>(Element) &&
                  evaluate(*Element, AST) != 0;
         });
}

void Evaluator::initialize(const ValueDecl &Name, const Expr *Value) {
  if (!Value || isa<ImplicitValueInitExpr>(Value))
    return;
  const QualType Type = Name.getType();
  store(Out.storage(Name), Type, Value);
  if (Type->isArrayType() && AST.getBaseElementType(Type)->isArithmeticType() &&
      givesValues(*Value, AST))
    Out.mark(Step::HoldsValues, Out.storage(Name), Name.getLocation());
}

void Evaluator::declare(const VarDecl &Variable) {
  if (Variable.isInvalidDecl())
    return;
  initialize(Variable, Variable.getInit());
  if (const auto *Whole = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Whole->bindings())
      if (const VarDecl *Hidden = Part->getHoldingVar())
        declare(*Hidden);
  if (Variable.isFileVarDecl() && Variable.isThisDeclarationADefinition())
    Out.step(Step::DefinesGlobal, Out.storage(Variable), 0,
             Variable.getLocation(), Variable.getNameAsString(),
             Out.context().Keys.keyOf(Variable));
}

void Evaluator::capture(const ValueDecl &Variable, SourceLocation Loc) {
  if (const auto *Fresh = dyn_cast<VarDecl>(&Variable);
      Fresh && Fresh->isInitCapture())
    declare(*Fresh);
  Out.step(Step::Assign, Out.storage(Variable), Out.sharedStorage(Variable),
           Loc);
  Out.step(Step::Assign, Out.sharedStorage(Variable), Out.storage(Variable),
           Loc);
}

/// The body of a lambda or a block is a routine of its own.
HolderId Evaluator::close(const Expr &Closure) {
  if (const auto *Block = dyn_cast<BlockExpr>(&Closure)) {
    for (const BlockDecl::Capture &Each : Block->getBlockDecl()->captures())
      capture(*Each.getVariable(), Closure.getExprLoc());
    return Out.function(*Block->getBlockDecl(), "a block");
  }
  const auto &Lambda = llvm::cast<LambdaExpr>(Closure);
  for (const LambdaCapture &Each : Lambda.captures())
    if (Each.capturesVariable())
      capture(*Each.getCapturedVar(), Closure.getExprLoc());
  Out.context().Pending.push_back(Lambda.getCallOperator());
  return Out.record(Lambda.getLambdaClass());
}

void Evaluator::runAssembly(const AsmStmt &Assembly) {
  const SourceLocation Loc = Assembly.getAsmLoc();
  const std::string Text = Assembly.generateAsmString(AST);
  if (!Out.isInSystemHeader())
    addWords(Text, Out.context().AssemblyWords);
  SmallVector<HolderId> Inputs;
  for (const Expr *Input : Assembly.inputs())
    Inputs.push_back(value(Input));
  SmallVector<HolderId> Outputs;
  for (const Expr *Output : Assembly.outputs())
    Outputs.push_back(access(*Output));

  // With no instruction, it only hides a value from the optimiser.
  if (StringRef(Text).trim().empty()) {
    for (const HolderId Input : Inputs)
      for (const HolderId Output : Outputs)
        Out.step(Step::Assign, Input, Output, Loc);
    return;
  }
  for (const HolderId Operand : llvm::concat<HolderId>(Inputs, Outputs))
    Out.mark(Step::Assembly, Operand, Loc);
}

void Evaluator::run(const Stmt *S) {
  if (!S)
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    value(E);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    Out.step(Step::Assign, value(Return->getRetValue()), Out.routine().Result,
             Return->getReturnLoc());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    runAssembly(*Assembly);
  } else if (const auto *Region = dyn_cast<CapturedStmt>(S)) {
    run(Region->getCapturedStmt());
  } else {
    if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond())
      Tested.insert(If->getCond()->IgnoreParenImpCasts());
    for (const Stmt *Part : S->children())
      run(Part);
  }
}

} // namespace padlint
