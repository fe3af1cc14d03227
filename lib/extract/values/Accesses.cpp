// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Accesses.h"
#include "ast/Statements.h"
#include "extract/values/Consumers.h"
#include "extract/values/Results.h"
#include "extract/values/Wholesale.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

namespace {

class AccessFinder {
public:
  AccessFinder(const Decl &Owner, ValueRecorder &Recorder,
               FunctionTraits &Calls)
      : Owner(Owner), Recorder(Recorder), Calls(Calls) {}

  bool visit(const Stmt &S);

private:
  /// What is being used. Either part may be missing.
  struct Subject {
    ValueKey Field = 0;
    ValuePlace *Place = nullptr;
    SourceLocation Loc;
  };

  void note(const Subject &Used, ValueUse::Kind Is) {
    Recorder.note(Used.Field, Is, Used.Loc);
  }
  void noteWrite(const Subject &Used);
  void visitValue(const Expr &Value, const Subject &Used);
  void visitChange(const Expr &Change, const Subject &Used);
  void visitObject(const Expr &Object, const Subject &Used);
  void visitEscape(const Expr &Object, const Subject &Used);
  void visitCall(const FunctionDecl &Callee, ArrayRef<const Expr *> Arguments);
  void visitFunctionName(const Expr &Name, const FunctionDecl &Function);
  void visitConversion(const CastExpr &Cast);
  void visitList(QualType Type, ArrayRef<const Expr *> Elements);
  void visitInitializers(const Stmt &S);

  const Decl &Owner;
  ValueRecorder &Recorder;
  FunctionTraits &Calls;
  Parents Tree;
};

} // namespace

void addInitialValue(const ValueDecl &Holder, const Expr *Value,
                     ValueRecorder &Recorder) {
  // A value gets an enumeration's type by a conversion, which is seen there.
  if (!Value || isa<ImplicitValueInitExpr>(Value) ||
      Holder.getType()->isEnumeralType())
    return;
  if (ValuePlace *Place = Recorder.placeOf(Holder))
    Recorder.store(Place, resultsOf(*Value, Recorder), Value->getExprLoc());
  // In C++, braces reject a variable that may not fit.
  const auto *Member = dyn_cast<FieldDecl>(&Holder);
  if (Member && isa<InitListExpr>(Value) && Holder.getType()->isIntegerType() &&
      !Value->isEvaluatable(Recorder.context()))
    Recorder.note(Recorder.keyOf(*Member), ValueUse::Typed,
                  Value->getExprLoc());
}

void AccessFinder::noteWrite(const Subject &Used) {
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(Owner))
    Recorder.note(Used.Field, ValueUse::Written, Used.Loc, Calls.Key);
}

void AccessFinder::visitValue(const Expr &Value, const Subject &Used) {
  note(Used, ValueUse::Read);
  if (Used.Field)
    for (const ValueUse::Kind Is :
         judgeConsumers(Value, Owner, Tree, Recorder.context()))
      note(Used, Is);
}

/// \p Change is an assignment, an increment or a decrement.
void AccessFinder::visitChange(const Expr &Change, const Subject &Used) {
  noteWrite(Used);
  const auto *Assignment = dyn_cast<BinaryOperator>(&Change);
  const BinaryOperatorKind Kind =
      Assignment ? Assignment->getOpcode() : BO_AddAssign;
  if (Kind == BO_Assign) {
    if (Used.Place && !Change.getType()->isEnumeralType())
      Recorder.store(Used.Place, resultsOf(*Assignment->getRHS(), Recorder),
                     Used.Loc);
  } else if (Used.Place &&
             llvm::is_contained({BO_OrAssign, BO_XorAssign, BO_AndAssign},
                                Kind)) {
    Values Both{{}, {Used.Place->Key}};
    if (Kind != BO_AndAssign)
      Both.add(resultsOf(*Assignment->getRHS(), Recorder));
    Recorder.store(Used.Place, mixed(std::move(Both)), Used.Loc);
  } else {
    Recorder.storeAnything(Used.Place, Used.Loc);
  }
  if (Kind != BO_Assign)
    note(Used, ValueUse::Read);
  if (const auto *Step = dyn_cast<UnaryOperator>(&Change))
    note(Used,
         Step->isIncrementOp() ? ValueUse::Incremented : ValueUse::Decremented);

  const Stmt *Outer = Tree.of(Change);
  if (!isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(Outer) ||
      isa<FullExpr>(Outer))
    return;
  if (Change.isGLValue())
    visitObject(Change, Used);
  else if (Used.Field)
    for (const ValueUse::Kind Is :
         judgeConsumers(Change, Owner, Tree, Recorder.context()))
      note(Used, Is);
}

/// Some code gets a pointer or a reference to \p Object.
void AccessFinder::visitEscape(const Expr &Object, const Subject &Used) {
  note(Used, ValueUse::Addressed);
  const Stmt *Outer = Tree.of(Object);
  // A constant view, or the address in an atomic load, changes nothing.
  bool IsConstant = Object.getType().isConstQualified();
  for (; isa_and_nonnull<ImplicitCastExpr, ParenExpr, UnaryOperator>(Outer);
       Outer = Tree.of(*Outer)) {
    const QualType Type = cast<Expr>(Outer)->getType();
    IsConstant |= (Type->isPointerType() ? Type->getPointeeType() : Type)
                      .isConstQualified();
  }
  const auto *Atomic = dyn_cast_or_null<AtomicExpr>(Outer);
  if (IsConstant ||
      (Atomic && llvm::is_contained({AtomicExpr::AO__c11_atomic_load,
                                     AtomicExpr::AO__atomic_load,
                                     AtomicExpr::AO__atomic_load_n},
                                    Atomic->getOp())))
    return;
  noteWrite(Used);
  // Through a pointer of its own type, an enumeration still gets only its own.
  if (!Object.getType()->isEnumeralType())
    Recorder.storeAnything(Used.Place, Used.Loc);
}

void AccessFinder::visitObject(const Expr &Object, const Subject &Used) {
  const Stmt *Outer = Tree.of(Object);
  const auto *Cast = dyn_cast_or_null<CastExpr>(Outer);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Outer);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(Outer);
  if (Cast && Cast->getCastKind() == CK_LValueToRValue) {
    visitValue(*Cast, Used);
  } else if (Object.isPRValue()) {
    visitValue(Object, Used);
  } else if (isa_and_nonnull<ParenExpr, ConditionalOperator>(Outer) ||
             (isa_and_nonnull<ImplicitCastExpr>(Outer) &&
              Cast->getCastKind() == CK_NoOp)) {
    if (isa<ConditionalOperator>(Outer))
      note(Used, ValueUse::Typed);
    visitObject(*cast<Expr>(Outer), Used);
  } else if ((Binary && Binary->isAssignmentOp() &&
              Binary->getLHS() == &Object) ||
             (Unary && Unary->isIncrementDecrementOp())) {
    visitChange(*cast<Expr>(Outer), Used);
  } else if (isa_and_nonnull<UnaryExprOrTypeTraitExpr>(Outer)) {
    note(Used, ValueUse::Measured);
  } else if ((Cast && Cast->getCastKind() == CK_ToVoid) ||
             (Binary && Binary->getLHS() == &Object)) {
    note(Used, ValueUse::Read);
  } else {
    visitEscape(Object, Used);
  }
}

/// The function or lambda that \p Argument names, or null.
static const FunctionDecl *functionIn(const Expr &Argument) {
  const Expr *Plain = Argument.IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Plain))
    Plain = Address->getSubExpr()->IgnoreParenCasts();
  const CXXRecordDecl *Class = Plain->getType()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && Class->isLambda())
    return Class->getLambdaCallOperator();
  const auto *Name = dyn_cast<DeclRefExpr>(Plain);
  return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
}

void AccessFinder::visitCall(const FunctionDecl &Callee,
                             ArrayRef<const Expr *> Arguments) {
  for (const auto [Parameter, Argument] :
       llvm::zip(Callee.parameters(), Arguments))
    addInitialValue(*Parameter, Argument, Recorder);
  if (Recorder.isUsers(Callee))
    Calls.Callees.insert(Recorder.keyOfSymbol(Callee));
  const NamedDecl *Receiver = &Callee;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee))
    Receiver = Constructor->getParent();
  for (const Expr *Argument : Arguments)
    if (const FunctionDecl *Handed = functionIn(*Argument))
      Calls.Handed.emplace(Receiver->getQualifiedNameAsString(),
                           Recorder.keyOfSymbol(*Handed));
}

/// Calls through a pointer are not followed.
void AccessFinder::visitFunctionName(const Expr &Name,
                                     const FunctionDecl &Function) {
  const Stmt *Outer = Tree.of(Name);
  while (isa_and_nonnull<ImplicitCastExpr, ParenExpr>(Outer))
    Outer = Tree.of(*Outer);
  const auto *Call = dyn_cast_or_null<CallExpr>(Outer);
  if (!Call || Call->getCallee()->IgnoreParenImpCasts() != &Name)
    for (const ParmVarDecl *Parameter : Function.parameters())
      if (!Parameter->getType()->isEnumeralType())
        Recorder.storeAnything(Recorder.placeOf(*Parameter), Name.getExprLoc());
}

void AccessFinder::visitConversion(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const ASTContext &Context = Recorder.context();
  if (Context.hasSameUnqualifiedType(Cast.getType(), Operand.getType()))
    return;
  if (ValuePlace *Target = Recorder.placeOfEnum(Cast.getType()))
    Recorder.store(Target, resultsOf(Cast, Recorder), Cast.getExprLoc());

  // As `unsigned char`, the underlying type would be printed as a character.
  const ValuePlace *Source = Context.getLangOpts().CPlusPlus
                                 ? Recorder.placeOfEnum(Operand.getType())
                                 : nullptr;
  if (!Source)
    return;
  const auto Uses = judgeConsumers(Operand, Owner, Tree, Context);
  if (isa<ImplicitCastExpr>(Cast) && llvm::is_contained(Uses, ValueUse::Typed))
    Recorder.note(Source->Key, ValueUse::Typed, Cast.getExprLoc());
  if (llvm::is_contained(Uses, ValueUse::Promoted) &&
      cast<EnumDecl>(Operand.getType()->getAsTagDecl())->isFixed())
    Recorder.note(Source->Key, ValueUse::Promoted, Cast.getExprLoc());
}

void AccessFinder::visitList(QualType Type, ArrayRef<const Expr *> Elements) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isUnion() || !Recorder.isUsers(*Record))
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    Elements = Elements.drop_front(
        std::min<size_t>(Class->getNumBases(), Elements.size()));
  for (const FieldDecl *Member : Record->fields()) {
    if (Member->isUnnamedBitField() || Elements.empty())
      continue;
    const Expr *Value = Elements.front();
    Elements = Elements.drop_front();
    addInitialValue(*Member, Value, Recorder);
    if (Value && Recorder.context().getLangOpts().CPlusPlus &&
        Member->getType()->isIntegerType() &&
        !Value->isEvaluatable(Recorder.context()))
      Recorder.note(Recorder.keyOf(*Member), ValueUse::Typed,
                    Value->getExprLoc());
  }
}

void AccessFinder::visitInitializers(const Stmt &S) {
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    if (List->isTransparent())
      return;
    visitList(List->getType(), {List->getInits(), List->getNumInits()});
    if (List->getNumInits() == 1)
      if (ValuePlace *Enum = Recorder.placeOfEnum(List->getType()))
        Recorder.store(Enum, resultsOf(*List->getInit(0), Recorder),
                       S.getBeginLoc());
  } else if (const auto *Arguments = dyn_cast<CXXParenListInitExpr>(&S)) {
    visitList(Arguments->getType(), Arguments->getInitExprs());
  } else if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Group->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        addInitialValue(*Variable, Variable->getInit(), Recorder);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S);
             Return && Return->getRetValue() && Function) {
    if (ValuePlace *Result = Recorder.placeOfResult(*Function))
      Recorder.store(Result, resultsOf(*Return->getRetValue(), Recorder),
                     S.getBeginLoc());
  }
}

bool AccessFinder::visit(const Stmt &S) {
  // The body of a lambda is a function of its own.
  if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Tree.of(S));
      Lambda && Lambda->getBody() == &S) {
    Calls.Callees.insert(Recorder.keyOfSymbol(*Lambda->getCallOperator()));
    return false;
  }
  Tree.add(S);
  visitInitializers(S);
  addWholesaleUses(S, Recorder);
  const auto *E = dyn_cast<Expr>(&S);
  if (!E || E->getType().isNull())
    return true;

  if (const ValueDecl *Holder = namedHolder(*E)) {
    const auto *Member = dyn_cast<FieldDecl>(Holder);
    const Subject Used{Member ? Recorder.keyOf(*Member) : 0,
                       Recorder.placeOf(*Holder), E->getExprLoc()};
    if (Used.Field || Used.Place)
      visitObject(*E, Used);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(E);
             Name && isa<FunctionDecl>(Name->getDecl())) {
    visitFunctionName(*Name, *cast<FunctionDecl>(Name->getDecl()));
  } else if (const auto *Call = dyn_cast<CallExpr>(E);
             Call && Call->getDirectCallee()) {
    const bool HasObject = isa<CXXOperatorCallExpr>(Call) &&
                           isa<CXXMethodDecl>(Call->getDirectCallee());
    visitCall(
        *Call->getDirectCallee(),
        ArrayRef(Call->getArgs(), Call->getNumArgs()).drop_front(HasObject));
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(E)) {
    visitCall(*Construction->getConstructor(),
              {Construction->getArgs(), Construction->getNumArgs()});
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    visitFunctionName(*E, *Inherited->getConstructor());
  } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    visitConversion(*Cast);
  } else if (isa<CompoundAssignOperator>(E) ||
             (isa<UnaryOperator>(E) &&
              cast<UnaryOperator>(E)->isIncrementDecrementOp())) {
    // C does arithmetic on an enumeration in place, through any pointer.
    if (!namedHolder(*cast<Expr>(*E->child_begin())->IgnoreParens()))
      Recorder.storeAnything(Recorder.placeOfEnum(E->getType()),
                             E->getExprLoc());
  }
  return true;
}

void addAccesses(const Stmt *Body, const Decl &Owner, ValueRecorder &Recorder,
                 FunctionTraits &Calls) {
  AccessFinder Finder(Owner, Recorder, Calls);
  walkStatements(Body, [&](const Stmt &S) { return Finder.visit(S); });
}

} // namespace padlint
