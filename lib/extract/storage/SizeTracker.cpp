// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/SizeTracker.h"
#include "ast/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace padlint {

/// Whether some children of \p S may not run.
static bool branches(const Stmt &S) {
  const auto *Operation = dyn_cast<BinaryOperator>(&S);
  return isa<SwitchStmt, ForStmt, WhileStmt, CXXForRangeStmt, CXXTryStmt,
             IfStmt, AbstractConditionalOperator>(S) ||
         (Operation && Operation->isLogicalOp());
}

/// The part of \p S that runs whichever branch is taken.
static const Stmt *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    return Choice->getCond();
  const auto *Operation = dyn_cast<BinaryOperator>(&S);
  return Operation ? Operation->getLHS() : nullptr;
}

/// The children of \p S that run as part of this function.
static SmallVector<const Stmt *> executedChildren(const Stmt &S) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return llvm::to_vector_of<const Stmt *>(Lambda->capture_inits());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S))
    return {Default->getExpr()};
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&S))
    return {Default->getExpr()};
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    return {};
  return llvm::to_vector_of<const Stmt *>(S.children());
}

void SizeTracker::walk(const Stmt *Body,
                       llvm::function_ref<void(const Stmt &)> Visit) {
  struct Step {
    const Stmt *Node;
    unsigned Branch;
    bool IsOpen = false;
  };
  SmallVector<Step> Pending;
  if (Body)
    Pending.push_back({Body, 0});
  while (!Pending.empty()) {
    const Step Next = Pending.pop_back_val();
    if (Next.IsOpen) {
      Branch = Next.Branch;
      Visit(*Next.Node);
      execute(*Next.Node);
      continue;
    }
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Next.Node)) {
      Branch = Next.Branch;
      enterLoop(*Next.Node);
    }
    Pending.push_back({Next.Node, Next.Branch, true});
    const SmallVector<const Stmt *> Children = executedChildren(*Next.Node);
    for (const Stmt *Child : llvm::reverse(Children)) {
      if (!Child)
        continue;
      Pending.push_back({Child, Next.Branch});
      if (branches(*Next.Node) && Child != conditionOf(*Next.Node)) {
        Pending.back().Branch = Outer.size();
        Outer.push_back(Next.Branch);
      }
    }
  }
  Branch = 0;
}

const VarDecl *SizeTracker::variableOf(const Expr &Place) const {
  const Expr *Bare = Place.IgnoreParenImpCasts();
  if (const auto *Operation = dyn_cast<UnaryOperator>(Bare);
      Operation && Operation->getOpcode() == UO_Deref)
    return variableAt(*Operation->getSubExpr());
  const auto *Name = dyn_cast<DeclRefExpr>(Bare);
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const VarDecl *SizeTracker::variableAt(const Expr &Pointer) const {
  const Expr *Bare = Pointer.IgnoreParenCasts();
  if (const auto *Operation = dyn_cast<UnaryOperator>(Bare);
      Operation && Operation->getOpcode() == UO_AddrOf)
    return variableOf(*Operation->getSubExpr());
  return isa<DeclRefExpr>(Bare) ? Pointees.lookup(variableOf(*Bare)) : nullptr;
}

static bool holdsSize(const VarDecl *Variable) {
  return Variable && Variable->hasLocalStorage() &&
         Variable->getType()->isIntegerType();
}

void SizeTracker::assign(const VarDecl *Variable, Amounts Value) {
  if (holdsSize(Variable))
    Assignments[Variable].push_back({Branch, std::move(Value)});
}

/// A loop is walked once, so a constant that it changes may be any number.
void SizeTracker::enterLoop(const Stmt &Loop) {
  walkStatements(&Loop, [&](const Stmt &S) {
    const Expr *Changed = nullptr;
    if (const auto *Operation = dyn_cast<BinaryOperator>(&S);
        Operation && Operation->isAssignmentOp())
      Changed = Operation->getLHS();
    if (const auto *Change = dyn_cast<UnaryOperator>(&S);
        Change && Change->isIncrementDecrementOp())
      Changed = Change->getSubExpr();
    if (const VarDecl *Variable = Changed ? variableOf(*Changed) : nullptr;
        holdsSize(Variable)) {
      Amounts Value = valueOf(*Variable);
      if (llvm::all_of(Value, std::mem_fn(&Amount::isConstant)))
        addAlternatives(Value, Amount::unknown());
      assign(Variable, std::move(Value));
    }
    return true;
  });
}

void SizeTracker::execute(const Stmt &S) {
  if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Each : Group->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each); holdsSize(Variable))
        assign(Variable,
               Variable->hasInit() ? valueOf(*Variable->getInit()) : Amounts());
  } else if (const auto *Operation = dyn_cast<BinaryOperator>(&S)) {
    if (Operation->isAssignmentOp() &&
        holdsSize(variableOf(*Operation->getLHS())))
      assign(variableOf(*Operation->getLHS()),
             Operation->getOpcode() == BO_Assign ? valueOf(*Operation->getRHS())
                                                 : valueOf(*Operation, 0));
  } else if (const auto *Change = dyn_cast<UnaryOperator>(&S)) {
    if (Change->isIncrementDecrementOp())
      assign(variableOf(*Change->getSubExpr()), {Amount::unknown()});
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    executeCall(*Call);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    if (CallDepth && Return->getRetValue())
      addAlternatives(Returned, valueOf(*Return->getRetValue()));
  }
}

/// The operation of a builtin that writes a checked result to its third
/// argument.
static std::optional<BinaryOperatorKind>
checkedOperation(const CallExpr &Call) {
  switch (Call.getBuiltinCallee()) {
  case Builtin::BI__builtin_add_overflow:
  case Builtin::BI__builtin_uadd_overflow:
  case Builtin::BI__builtin_uaddl_overflow:
  case Builtin::BI__builtin_uaddll_overflow:
    return BO_Add;
  case Builtin::BI__builtin_mul_overflow:
  case Builtin::BI__builtin_umul_overflow:
  case Builtin::BI__builtin_umull_overflow:
  case Builtin::BI__builtin_umulll_overflow:
    return BO_Mul;
  default:
    return std::nullopt;
  }
}

static Amount apply(BinaryOperatorKind Operation, const Amount &Left,
                    const Amount &Right) {
  constexpr int64_t LargestAlignment = 4096;
  if (Operation == BO_Add)
    return sum(Left, Right);
  if (Operation == BO_Mul)
    return product(Left, Right);
  if (!Right.isConstant())
    return Amount::unknown();
  const int64_t Value = Right.Constant;
  if (Operation == BO_Sub && Value > 0)
    return sum(Left, {.Constant = -Value});
  if (Operation == BO_Shl && Value >= 0 && Value < 32)
    return product(Left, {.Constant = int64_t{1} << Value});
  if (Operation == BO_And && Value < 0 && Value >= -LargestAlignment)
    return sum(Left, {.Slack = static_cast<uint64_t>(~Value)});
  return Amount::unknown();
}

void SizeTracker::executeCall(const CallExpr &Call) {
  if (const std::optional<BinaryOperatorKind> Operation =
          checkedOperation(Call)) {
    assign(variableAt(*Call.getArg(2)),
           combine(valueOf(*Call.getArg(0)), valueOf(*Call.getArg(1)),
                   std::bind_front(apply, *Operation)));
    return;
  }
  SmallVector<const VarDecl *> Written;
  for (const Expr *Argument : Call.arguments())
    if (holdsSize(variableAt(*Argument)))
      Written.push_back(variableAt(*Argument));
  const std::optional<SizeTracker> Helper =
      Written.empty() ? std::nullopt : enter(Call, 0);
  for (const VarDecl *Variable : Written)
    assign(Variable,
           Helper ? Helper->valueOf(*Variable) : Amounts{Amount::unknown()});
}

/// Runs the function that \p Call names, if it is short enough to be a helper.
std::optional<SizeTracker> SizeTracker::enter(const CallExpr &Call,
                                              unsigned Depth) const {
  constexpr unsigned DeepestCall = 2;
  constexpr unsigned MostStatements = 6;
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Body =
      Callee ? dyn_cast_or_null<CompoundStmt>(Callee->getBody(Callee))
             : nullptr;
  if (!Body || Body->size() > MostStatements || CallDepth == DeepestCall ||
      isa<CXXOperatorCallExpr>(Call))
    return std::nullopt;
  SizeTracker Helper(Context);
  Helper.CallDepth = CallDepth + 1;
  for (const auto [Parameter, Argument] :
       llvm::zip(Callee->parameters(), Call.arguments())) {
    if (holdsSize(Parameter)) {
      Helper.assign(Parameter, valueOf(*Argument, Depth + 1));
    } else if (const VarDecl *Pointee = variableAt(*Argument)) {
      Helper.Pointees[Parameter] = Pointee;
      Helper.assign(Pointee, valueOf(*Pointee));
    }
  }
  Helper.walk(Body, [](const Stmt &) {});
  return Helper;
}

/// The assignments that can be the last, back to one that must have run.
Amounts SizeTracker::valueOf(const VarDecl &Variable) const {
  constexpr size_t MostAssignments = 32;
  Amounts Result;
  const auto Known = Assignments.find(&Variable);
  const ArrayRef<Assignment> History = Known == Assignments.end()
                                           ? ArrayRef<Assignment>()
                                           : ArrayRef(Known->second);
  for (const Assignment &Each :
       llvm::reverse(History.take_back(MostAssignments))) {
    addAlternatives(Result, Each.Value);
    unsigned Around = Branch;
    while (Around > Each.Branch)
      Around = Outer[Around];
    if (Around == Each.Branch)
      return Result.empty() ? Amounts{Amount::unknown()} : Result;
  }
  const bool IsArgument = isa<ParmVarDecl>(Variable) && !CallDepth;
  addAlternatives(Result, Amount{.Rest = IsArgument ? Remainder::Argument
                                                    : Remainder::Unknown});
  return Result;
}

Amounts SizeTracker::constantOf(const Expr &Value) const {
  Expr::EvalResult Folded;
  if (Value.isValueDependent() || !Value.EvaluateAsInt(Folded, Context))
    return {Amount::unknown()};
  // A mask such as ~7 is negative, whatever its type.
  return {{.Constant = Folded.Val.getInt().sextOrTrunc(64).getSExtValue()}};
}

/// In `(n + sizeof(T) - 1) & ~(sizeof(T) - 1)`, the block holds no T. \p Unit
/// is what follows the tilde, and \p Folded its value.
static void foldAlignment(const Amount &Unit, const Amount &Folded,
                          Amounts &Sizes) {
  if (Unit.Parts.size() != 1 || !Folded.isConstant())
    return;
  for (Amount &Size : Sizes) {
    if (const auto *Found = llvm::find(Size.Parts, Unit.Parts.front());
        Found != Size.Parts.end()) {
      Size.Parts.erase(Found);
      Size.Constant += Folded.Constant - Unit.Constant;
    }
  }
}

Amounts SizeTracker::valueOf(const BinaryOperator &Operation,
                             unsigned Depth) const {
  BinaryOperatorKind Kind = Operation.getOpcode();
  if (Operation.isCompoundAssignmentOp())
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  if (Kind == BO_Assign || Kind == BO_Comma)
    return valueOf(*Operation.getRHS(), Depth + 1);
  if (!llvm::is_contained({BO_Add, BO_Mul, BO_Sub, BO_Shl, BO_And}, Kind))
    return constantOf(Operation);
  Amounts Left = valueOf(*Operation.getLHS(), Depth + 1);
  if (const auto *Mask =
          dyn_cast<UnaryOperator>(Operation.getRHS()->IgnoreParenCasts());
      Mask && Kind == BO_And)
    foldAlignment(valueOf(*Mask->getSubExpr(), Depth + 1).front(),
                  constantOf(*Mask->getSubExpr()).front(), Left);
  const Amounts Result = combine(Left,
                                 Kind == BO_Add || Kind == BO_Mul
                                     ? valueOf(*Operation.getRHS(), Depth + 1)
                                     : constantOf(*Operation.getRHS()),
                                 std::bind_front(apply, Kind));
  return Result == Amounts{Amount::unknown()} ? constantOf(Operation) : Result;
}

static Amount sizeOf(QualType Type, const ASTContext &Context) {
  if (Type->isVariableArrayType())
    return {.Parts = {{Context.getBaseElementType(Type), nullptr, 0}}};
  return {.Parts = {{Type.getNonReferenceType()}}};
}

static Amount offsetOf(const OffsetOfExpr &Offset, const ASTContext &Context) {
  if (Offset.getComponent(0).getKind() != OffsetOfNode::Field)
    return Amount::unknown();
  const FieldDecl *Field = Offset.getComponent(0).getField();
  Amount Result{.Parts = {{Offset.getTypeSourceInfo()->getType(), Field}}};
  if (Offset.getNumComponents() == 2 && Offset.getNumExpressions() == 1)
    Result.Parts.push_back(
        {Context.getBaseElementType(Field->getType()), nullptr, 0});
  else if (Offset.getNumComponents() > 1)
    Result.Rest = Remainder::Unknown;
  return Result;
}

Amounts SizeTracker::valueOf(const Expr &Value, unsigned Depth) const {
  constexpr unsigned DeepestExpression = 32;
  const Expr *Bare = Value.IgnoreParenCasts();
  if (Depth > DeepestExpression || !Bare->getType()->isIntegerType())
    return {Amount::unknown()};
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(Bare);
      Trait && Trait->getKind() == UETT_SizeOf)
    return {sizeOf(Trait->getTypeOfArgument(), Context)};
  if (const auto *Offset = dyn_cast<OffsetOfExpr>(Bare))
    return {offsetOf(*Offset, Context)};
  if (const auto *Operation = dyn_cast<BinaryOperator>(Bare))
    return valueOf(*Operation, Depth);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Bare)) {
    Amounts Either = valueOf(*Choice->getTrueExpr(), Depth + 1);
    addAlternatives(Either, valueOf(*Choice->getFalseExpr(), Depth + 1));
    return Either;
  }
  if (const auto *Block = dyn_cast<StmtExpr>(Bare))
    if (const auto *Last =
            dyn_cast_or_null<Expr>(Block->getSubStmt()->body_back()))
      return valueOf(*Last, Depth + 1);
  if (const VarDecl *Variable = variableOf(*Bare)) {
    if (Variable->hasLocalStorage())
      return valueOf(*Variable);
    if (Variable->getType().isConstQualified() && Variable->getAnyInitializer())
      return valueOf(*Variable->getAnyInitializer(), Depth + 1);
  }
  if (const auto *Call = dyn_cast<CallExpr>(Bare))
    if (std::optional<SizeTracker> Helper = enter(*Call, Depth);
        Helper && !Helper->Returned.empty())
      return std::move(Helper->Returned);
  return constantOf(*Bare);
}

} // namespace padlint
