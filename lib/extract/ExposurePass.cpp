// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/ExposurePass.h"

#include "ast/Statements.h"
#include "ast/Types.h"
#include "ast/Walk.h"
#include "extract/InitialPadding.h"
#include "extract/LocalPointers.h"
#include "extract/Pointers.h"
#include "extract/Symbols.h"
#include "extract/storage/StoredTypes.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// The pointer in `std::string_view(pointer, length)`, or else \p Argument.
static const Expr &withoutStringView(const Expr &Argument) {
  const auto *View = dyn_cast<CXXConstructExpr>(
      Argument.IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit());
  return View && View->getNumArgs() >= 2 &&
                 isStandard(*View->getConstructor()) &&
                 View->getArg(0)->getType()->isPointerType()
             ? *View->getArg(0)
             : Argument;
}

namespace {

class ExposureReader {
public:
  ExposureReader(const FunctionDecl &Function, StoredTypes &Types,
                 Places &Where, Symbols &Keys)
      : Function(Function), Context(Function.getASTContext()), Types(Types),
        Where(Where), Keys(Keys), Parents(Function.getBody()),
        Locals(Function) {}

  ExposureFacts read();

private:
  unsigned addObject(TrackedObject::Kind Is, QualType Type, StringRef Name,
                     SourceLocation Loc);
  std::optional<unsigned> objectOf(const VarDecl &Variable, bool IsPointer);
  std::optional<unsigned> objectAt(const Expr &Place);
  std::optional<unsigned> objectBehind(const Expr &Pointer);
  void noteSupplier(const Expr &Source);
  void noteCleared(QualType Type);
  bool isInLoop(const Stmt &S) const;
  void setExtent(QualType Type, ArrayRef<const Expr *> Arguments,
                 Handover &Into);
  Handover *addArgument(Handover Call, const Expr &Given, QualType Parameter,
                        ArrayRef<const Expr *> Arguments);
  void addCall(const Expr &Call, const FunctionDecl *Callee, const Expr *Self,
               ArrayRef<const Expr *> Arguments);
  void addByteAccess(const Expr &Access, const Expr &Pointer);
  void addAssignment(const Expr &Target, const Expr &Value);
  void loseTrackOf(const Expr *Value);
  void visitCall(const Stmt &S);
  void visit(const Stmt &S);

  const FunctionDecl &Function;
  const ASTContext &Context;
  StoredTypes &Types;
  Places &Where;
  Symbols &Keys;
  ParentMap Parents;
  LocalPointers Locals;
  ExposureFacts Out;
  /// By a variable, and whether the object is the one that it points to. Null
  /// is `this`.
  std::map<std::pair<const VarDecl *, bool>, std::optional<unsigned>> Known;
  /// The operands of the function's `sizeof`s.
  SmallVector<QualType> Measured;
};

} // namespace

unsigned ExposureReader::addObject(TrackedObject::Kind Is, QualType Type,
                                   StringRef Name, SourceLocation Loc) {
  if (Is == TrackedObject::Cleared)
    noteCleared(Type);
  for (const RecordDecl *Record : recordsWithin(Type))
    if (Is == TrackedObject::Fresh)
      Out.Made.emplace_back(Out.Objects.size(), Where.siteOf(*Record));
  Out.Objects.push_back(
      {.Is = Is, .Name = Name.str(), .Where = Where.locate(Loc)});
  return Out.Objects.size() - 1;
}

/// Notes the function or the constructor by which \p Source makes the object
/// that was added last.
void ExposureReader::noteSupplier(const Expr &Source) {
  const Expr *Bare =
      Source.IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (const auto *Call = dyn_cast<CallExpr>(Bare);
      Call && Call->getDirectCallee())
    Out.Objects.back().ReturnedBy = Keys.keyOf(*Call->getDirectCallee());
  const auto *New = dyn_cast<CXXNewExpr>(Bare);
  if (const auto *Made =
          New ? New->getConstructExpr() : dyn_cast<CXXConstructExpr>(Bare);
      Made && Made->getConstructor()->isUserProvided())
    Out.Handovers.push_back(
        {.Object = static_cast<unsigned>(Out.Objects.size() - 1),
         .Callee = Keys.keyOf(*Made->getConstructor()),
         .CalleeName = plainName(*Made->getConstructor()),
         .Argument = ThisArgument});
}

void ExposureReader::noteCleared(QualType Type) {
  for (const RecordDecl *Record : recordsWithin(Type))
    Out.ClearedSites.push_back(Where.siteOf(*Record));
}

std::optional<unsigned> ExposureReader::objectOf(const VarDecl &Variable,
                                                 bool IsPointer) {
  const auto [Entry, IsNew] = Known.try_emplace({&Variable, IsPointer});
  if (!IsNew)
    return Entry->second;
  const QualType Type = Variable.getType();
  const bool IsIndirect = IsPointer || Type->isReferenceType();
  TrackedObject::Kind Is = TrackedObject::Unknown;
  if (isa<ParmVarDecl>(Variable)) {
    Is = IsIndirect ? TrackedObject::Parameter : TrackedObject::Unknown;
  } else if (!IsIndirect) {
    // With -ftrivial-auto-var-init, the compiler fills each local variable.
    const bool StartsUnset =
        Variable.hasLocalStorage() &&
        Context.getLangOpts().getTrivialAutoVarInit() ==
            LangOptions::TrivialAutoVarInitKind::Uninitialized;
    Is =
        StartsUnset ? paddingAfter(Variable.getInit()) : TrackedObject::Cleared;
  } else if (Type->isReferenceType() && Variable.getInit() && !IsPointer) {
    return Entry->second = objectAt(*Variable.getInit());
  } else if (const Expr *Only = Locals.onlyValueOf(&Variable)) {
    const Expr &Value = *Only->IgnoreParenCasts();
    Is = paddingBehind(Value);
    if (Is == TrackedObject::Unknown && !isa<CallExpr>(Value))
      return Entry->second = objectBehind(Value);
  }
  Entry->second = addObject(Is, IsIndirect ? Type->getPointeeType() : Type,
                            Variable.getName(), Variable.getLocation());
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable))
    Out.Objects.back().ParameterIndex = Parameter->getFunctionScopeIndex();
  else if (const Expr *Value =
               IsPointer ? Locals.onlyValueOf(&Variable) : Variable.getInit())
    noteSupplier(*Value);
  return Entry->second;
}

/// The object that the lvalue \p Place is, or is a part of.
std::optional<unsigned> ExposureReader::objectAt(const Expr &Place) {
  const Expr *E = Place.IgnoreParenCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && Variable->getIdentifier()
               ? objectOf(*Variable, /*IsPointer=*/false)
               : std::nullopt;
  }
  if (const auto *Access = dyn_cast<MemberExpr>(E))
    return Access->isArrow() ? objectBehind(*Access->getBase())
                             : objectAt(*Access->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return objectBehind(*Element->getBase());
  if (const auto *Operation = dyn_cast<UnaryOperator>(E);
      Operation && Operation->getOpcode() == UO_Deref)
    return objectBehind(*Operation->getSubExpr());
  if (!recordOf(E->getType()))
    return std::nullopt;
  const unsigned Added = addObject(paddingAfter(E->IgnoreImplicit()),
                                   E->getType(), "", E->getExprLoc());
  noteSupplier(*E);
  return Added;
}

std::optional<unsigned> ExposureReader::objectBehind(const Expr &Pointer) {
  const Expr *E = Pointer.IgnoreParenCasts();
  if (E->getType()->isArrayType())
    return objectAt(*E);
  if (const auto *Operation = dyn_cast<UnaryOperator>(E);
      Operation && Operation->getOpcode() != UO_Deref)
    return Operation->getOpcode() == UO_AddrOf
               ? objectAt(*Operation->getSubExpr())
               : objectBehind(*Operation->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return objectBehind(*Sum->getLHS());
  if (const auto *Call = dyn_cast<CallExpr>(E); Call && isAddressOf(*Call))
    return objectAt(*Call->getArg(0));
  if (!E->getType()->isPointerType())
    return std::nullopt;
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  if (const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      Variable && Variable->getIdentifier())
    return objectOf(*Variable, /*IsPointer=*/true);
  if (!isa<CXXThisExpr>(E)) {
    const unsigned Added = addObject(
        paddingBehind(*E), E->getType()->getPointeeType(), "", E->getExprLoc());
    noteSupplier(*E);
    return Added;
  }
  std::optional<unsigned> &Self = Known[{nullptr, true}];
  if (!Self) {
    Self = addObject(TrackedObject::Parameter, E->getType(), "this",
                     E->getExprLoc());
    Out.Objects.back().ParameterIndex = ThisArgument;
  }
  return Self;
}

bool ExposureReader::isInLoop(const Stmt &S) const {
  for (const Stmt *Outer = &S; Outer; Outer = Parents.getParent(Outer)) {
    const auto *Once = dyn_cast<DoStmt>(Outer);
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Outer) ||
        (Once && evaluate(*Once->getCond(), Context) != 0))
      return true;
  }
  return false;
}

/// Finds the record at an address of \p Type, and how much of it the lengths
/// among \p Arguments cover.
void ExposureReader::setExtent(QualType Type, ArrayRef<const Expr *> Arguments,
                               Handover &Into) {
  for (const Expr *Length : Arguments) {
    if (!Length->getType()->isIntegerType())
      continue;
    const SizeParts Parts = partsOfSize(*Length);
    // Only its size tells what a `void *` points to.
    const QualType Subject =
        !Type.isNull() && Type->isVoidType() && Parts.Types.size() == 1
            ? Parts.Types.front()
            : Type;
    const RecordDecl *Record = Subject.isNull() ? nullptr : recordOf(Subject);
    if (!Record || Parts.empty())
      continue;
    const QualType Element = Context.getBaseElementType(Subject);
    const std::optional<int64_t> Constant = evaluate(*Length, Context);
    const bool IsWhole = llvm::any_of(
        Parts.Types, [&](QualType Each) { return recordOf(Each) == Record; });
    const std::optional<padlint::Type> Described = Types.describe(Element);
    if (!Described || Described->Core != padlint::Type::Record ||
        (!Constant && !IsWhole))
      continue;
    Into.Record = Described->Value;
    Into.Bytes = std::max<int64_t>(
        Into.Bytes, Constant.value_or(bytesOf(Element, Context).value_or(0)));
  }
}

/// Adds \p Call for its argument \p Given, if that refers to an object.
Handover *ExposureReader::addArgument(Handover Call, const Expr &Given,
                                      QualType Parameter,
                                      ArrayRef<const Expr *> Arguments) {
  const Expr &Address = withoutStringView(Given);
  const bool IsPointer = Address.getType()->isPointerType();
  if (!IsPointer && !Address.isGLValue())
    return nullptr;
  const std::optional<unsigned> Object =
      IsPointer ? objectBehind(Address) : objectAt(Address);
  if (!Object)
    return nullptr;
  Call.Object = *Object;
  const QualType Pointee = Parameter->getPointeeType();
  Call.IsReadOnly =
      &Address != &Given || (!Pointee.isNull() && Pointee.isConstQualified());
  if (const auto *View = dyn_cast_or_null<CXXConstructExpr>(
          &Address == &Given ? nullptr : Parents.getParent(&Address)))
    Arguments = {View->getArgs(), View->getNumArgs()};
  if (IsPointer)
    setExtent(pointeeBeforeCasts(Address), Arguments, Call);
  return &Out.Handovers.emplace_back(std::move(Call));
}

void ExposureReader::addCall(const Expr &Call, const FunctionDecl *Callee,
                             const Expr *Self,
                             ArrayRef<const Expr *> Arguments) {
  Handover Common{.Callee = Callee ? Keys.keyOf(*Callee) : 0,
                  .CalleeName =
                      Callee ? plainName(*Callee) : "(a pointer to a function)",
                  .IsInLoop = isInLoop(Call),
                  .Where = Where.locate(Call.getExprLoc())};
  auto Add = [&](const Expr &Given, unsigned Index, QualType Parameter) {
    Common.Argument = Index;
    return addArgument(Common, Given, Parameter, Arguments);
  };
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      Self && Method && Method->isImplicitObjectMemberFunction())
    Add(*Self, ThisArgument, Method->getThisType());

  const unsigned Memory = Callee ? Callee->getMemoryFunctionKind() : 0;
  for (const auto [Index, Given] : llvm::enumerate(Arguments)) {
    Handover *Added = Add(*Given, Index,
                          Callee && Index < Callee->getNumParams()
                              ? Callee->getParamDecl(Index)->getType()
                              : Given->getType());
    if (Added && Index == 1 &&
        (Memory == Builtin::BImemcpy || Memory == Builtin::BImemmove)) {
      Added->CopiedTo = objectBehind(*Arguments.front());
      // This is how a hash loads a word that may not be aligned.
      const QualType Target = pointeeBeforeCasts(*Arguments.front());
      const bool LoadsWord =
          !Target.isNull() && Target->isIntegerType() && !isByte(Target);
      Out.Objects[Added->Object].IsReadAsBytes |= LoadsWord;
      Out.Objects[Added->Object].IsScanned |= LoadsWord && Common.IsInLoop;
    }
  }
  // A function that is told a record's size may clear one, or return one
  // cleared.
  if (Memory == Builtin::BImemset || Memory == Builtin::BIbzero ||
      (Call.getType()->isPointerType() && !Memory &&
       paddingBehind(Call) == TrackedObject::Unknown))
    for (const Expr *Given : Arguments)
      for (const QualType Type : partsOfSize(*Given).Types)
        noteCleared(Type);
}

/// \p Access is `*Pointer` or `Pointer[i]`, of a number.
void ExposureReader::addByteAccess(const Expr &Access, const Expr &Pointer) {
  const QualType Pointee = pointeeBeforeCasts(Pointer);
  const Expr *Bare = Pointer.IgnoreParenCasts();
  if (Bare->getType()->isArrayType() && isa<MemberExpr>(Bare))
    return;
  const std::optional<unsigned> Object = objectBehind(Pointer);
  const Stmt *User =
      Parents.getParentIgnoreParenCasts(const_cast<Expr *>(&Access));
  const auto *Operation = dyn_cast_or_null<BinaryOperator>(User);
  if (!Object || !User || isa<UnaryOperator, UnaryExprOrTypeTraitExpr>(User))
    return;
  TrackedObject &Found = Out.Objects[*Object];
  if (Operation && Operation->isAssignmentOp() &&
      Operation->getLHS()->IgnoreParens() == &Access) {
    Found.IsOverwritten = true;
    return;
  }
  // A loop that only copies bytes shows them to nobody yet.
  if (Operation && Operation->getOpcode() == BO_Assign &&
      !isa<DeclRefExpr>(Operation->getLHS()->IgnoreParens()))
    return;
  Found.IsReadAsBytes = true;
  if (!isInLoop(Access))
    return;
  Found.IsScanned = true;

  // The bytes are a record's if the pointer came from one whose size is taken.
  const auto *Name = dyn_cast<DeclRefExpr>(Bare);
  if (const auto *Step = dyn_cast<UnaryOperator>(Bare))
    Name = dyn_cast<DeclRefExpr>(Step->getSubExpr()->IgnoreParenCasts());
  const Expr *First =
      Locals.firstValueOf(Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr);
  const QualType Source = First ? pointeeBeforeCasts(*First) : Pointee;
  for (const QualType Type : Measured)
    if (const std::optional<padlint::Type> Described =
            !Source.isNull() && Type->isRecordType() &&
                    recordOf(Source) == recordOf(Type)
                ? Types.describe(Type)
                : std::nullopt)
      Out.Handovers.push_back({.Object = *Object,
                               .Record = Described->Value,
                               .Bytes = bytesOf(Type, Context).value_or(0),
                               .IsReadOnly = true,
                               .Where = Where.locate(Access.getExprLoc())});
}

/// A whole record brings its padding along, and an address that is stored can
/// be used by anyone.
void ExposureReader::addAssignment(const Expr &Target, const Expr &Value) {
  std::optional<unsigned> Object;
  if (recordOf(Target.getType()) &&
      paddingAfter(&Value) != TrackedObject::Fresh)
    Object = objectAt(Target);
  else if (Value.getType()->isPointerType() &&
           !isa<DeclRefExpr>(Target.IgnoreParens()))
    Object = objectBehind(Value);
  if (Object)
    Out.Objects[*Object].IsOverwritten = true;
}

/// Code that is not followed may set the padding of what \p Value refers to.
void ExposureReader::loseTrackOf(const Expr *Value) {
  std::optional<unsigned> Object;
  if (Value && Value->getType()->isPointerType())
    Object = objectBehind(*Value);
  else if (Value && Value->isGLValue())
    Object = objectAt(*Value);
  if (Object)
    Out.Objects[*Object].IsOverwritten = true;
}

void ExposureReader::visitCall(const Stmt &S) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S);
      Operator && isa_and_nonnull<CXXMethodDecl>(Operator->getDirectCallee())) {
    const ArrayRef<const Expr *> Operands(Operator->getArgs(),
                                          Operator->getNumArgs());
    if (Operator->getOperator() == OO_Equal)
      addAssignment(*Operands[0], *Operands[1]);
    else
      addCall(*Operator, Operator->getDirectCallee(), Operands.front(),
              Operands.drop_front());
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
    if (!isAddressOf(*Call) && !Call->isUnevaluatedBuiltinCall(Context))
      addCall(*Call, Call->getDirectCallee(),
              Member ? Member->getImplicitObjectArgument() : nullptr,
              {Call->getArgs(), Call->getNumArgs()});
  } else if (const auto *Made = dyn_cast<CXXConstructExpr>(&S)) {
    addCall(*Made, Made->getConstructor(), nullptr,
            {Made->getArgs(), Made->getNumArgs()});
  }
}

void ExposureReader::visit(const Stmt &S) {
  if (isa<AbstractConditionalOperator, InitListExpr, LambdaExpr, AsmStmt>(S)) {
    for (const Stmt *Part : S.children())
      loseTrackOf(dyn_cast_or_null<Expr>(Part));
  } else if (isa<CallExpr, CXXConstructExpr>(S)) {
    visitCall(S);
  } else if (const auto *Operation = dyn_cast<BinaryOperator>(&S)) {
    if (Operation->getOpcode() == BO_Assign)
      addAssignment(*Operation->getLHS(), *Operation->getRHS());
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S)) {
    if (Element->getType()->isIntegerType())
      addByteAccess(*Element, *Element->getBase());
  } else if (const auto *Load = dyn_cast<UnaryOperator>(&S)) {
    if (Load->getOpcode() == UO_Deref && Load->getType()->isIntegerType())
      addByteAccess(*Load, *Load->getSubExpr());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    const Expr *Value = Return->getRetValue();
    if (const std::optional<unsigned> Object =
            Value ? objectBehind(*Value) : std::nullopt)
      Out.Returned.push_back(*Object);
  } else if (const auto *Access = dyn_cast<MemberExpr>(&S)) {
    // An object whose fields are used is one that the program has made.
    objectAt(*Access);
  }
}

ExposureFacts ExposureReader::read() {
  Out.Key = Keys.keyOf(Function);
  Out.Name = plainName(Function);
  Out.IsConstructor = isa<CXXConstructorDecl>(Function);
  llvm::SmallPtrSet<const Stmt *, 4> Dead;
  walkStatements(Function.getBody(), [&](const Stmt &S) {
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S))
      Measured.push_back(Size->getTypeOfArgument());
    if (const auto *Choice = dyn_cast<IfStmt>(&S); Choice && Choice->getCond())
      if (const std::optional<int64_t> Truth =
              evaluate(*Choice->getCond(), Context))
        Dead.insert(*Truth ? Choice->getElse() : Choice->getThen());
    // A generic lambda's body is a template, and is read when it is
    // instantiated.
    return !isa<LambdaExpr>(S);
  });
  for (const Expr *Value : Locals.mixedValues())
    loseTrackOf(Value);
  walkStatements(Function.getBody(), [&](const Stmt &S) {
    if (Dead.contains(&S))
      return false;
    visit(S);
    return !isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(S);
  });
  return std::move(Out);
}

namespace {

class ExposurePass final : public Pass {
public:
  void collect(const ParsedUnit &Unit, Program &Into) override {
    Places Where(Unit.Context.getSourceManager(), Unit.Options.Root);
    StoredTypes Types(Unit, Where, Into);
    Symbols Keys(Where);
    walkDeclarations(Unit.Context, /*SystemHeaders=*/false, [&](const Decl &D) {
      const auto *Function = dyn_cast<FunctionDecl>(&D);
      if (!Function || D.isInvalidDecl() || D.isTemplated() ||
          Function->isDefaulted() ||
          !Function->doesThisDeclarationHaveABody() || !Function->getBody() ||
          Unit.Context.getSourceManager().isInSystemHeader(D.getLocation()))
        return;
      ExposureFacts Found =
          ExposureReader(*Function, Types, Where, Keys).read();
      Into.Exposures.emplace(stableHash(Found), std::move(Found));
    });
  }
};

} // namespace

std::unique_ptr<Pass> makeExposurePass() {
  return std::make_unique<ExposurePass>();
}

} // namespace padlint
