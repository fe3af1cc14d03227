// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The calls of Evaluator.

#include "ast/Names.h"
#include "uses/Pointers.h"
#include "uses/routines/Evaluator.h"
#include "uses/routines/Forms.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace padlint {

std::string tableName(const FunctionDecl &Function) {
  const Builtin::Context &Builtins = Function.getASTContext().BuiltinInfo;
  if (Function.getBuiltinID() == Builtin::BI__builtin_memcpy_inline)
    return "memcpy";
  // It gives `memcpy` for `__builtin___memcpy_chk` and the like.
  if (const unsigned Kind = Function.getMemoryFunctionKind())
    return StringRef(Builtins.getName(Kind)).str();
  std::string Name = Function.getNameAsString();
  if (StringRef Plain = Name; Plain.consume_front("__builtin_"))
    return Plain.str();
  for (const DeclContext *Scope = Function.getDeclContext();
       Scope && !Function.isExternC(); Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(Scope);
        Outer && Outer->getIdentifier() && !Scope->isInlineNamespace())
      Name.insert(0, (Outer->getName() + "::").str());
  return Name;
}

HolderId Evaluator::variableArguments() {
  // A va_list is handed from function to function, so one holder serves all.
  return Out.shared(stableHash(Stmt::VAArgExprClass), "va_list");
}

/// Whether a call given the address of \p Field and \p Lengths may run past it.
static bool mayOverrun(const FieldDecl &Field, bool IsUntyped,
                       ArrayRef<const Expr *> Lengths, const ASTContext &AST) {
  const QualType Type = Field.getType();
  const std::optional<uint64_t> Room = bytesOf(Type, AST);
  if (!Room || !ownerOf(Field) ||
      (Type->isArrayType() && (!IsUntyped || mayRunOn(Field))))
    return false;
  const std::optional<uint64_t> Whole =
      bytesOf(AST.getTypeDeclType(llvm::cast<TypeDecl>(ownerOf(Field))), AST);
  bool IsMeasured = false;
  bool IsComputed = false;
  bool IsTooLong = false;
  for (const Expr *Length : Lengths) {
    const std::optional<int64_t> Bytes = evaluate(*Length, AST);
    const auto Count = static_cast<uint64_t>(Bytes.value_or(0));
    IsMeasured |= Bytes && Count <= Room && !partsOfSize(*Length).empty();
    IsComputed |= !Bytes;
    IsTooLong |= Count > Room && Count <= Whole;
  }
  return !IsMeasured && (IsTooLong || (IsComputed && IsUntyped &&
                                       Type->isScalarType() && Room > 1U));
}

/// Whether \p Lengths give a number of the bytes of \p Record other than by its
/// size.
static bool coversPart(QualType Record, ArrayRef<const Expr *> Lengths,
                       const ASTContext &AST) {
  const std::optional<uint64_t> Whole = bytesOf(Record, AST);
  for (const Expr *Length : Lengths) {
    const SizeParts Parts = partsOfSize(*Length);
    for (const FieldDecl *Bound : Parts.Offsets)
      if (ownerOf(*Bound) == recordOf(Record))
        return !mayRunOn(*Bound) || !Bound->getType()->isArrayType();
    if (llvm::any_of(Parts.Types, [&](QualType Type) {
          return recordOf(Type) == recordOf(Record);
        })) {
      const auto Bytes =
          static_cast<uint64_t>(evaluate(*Length, AST).value_or(0));
      return Bytes && Bytes < Whole;
    }
  }

  return !Lengths.empty() && evaluate(*Lengths.back(), AST) > 1;
}

/// \p Later are the arguments after \p Pointer, among which a length may be.
HolderId Evaluator::argument(const Expr &Pointer,
                             ArrayRef<const Expr *> Later) {
  const HolderId Given = value(&Pointer);
  const bool IsUntyped = Out.has(Given, Form::Void);
  if ((!IsUntyped && !Out.has(Given, Form::Data)) || Out.isInSystemHeader())
    return Given;
  const auto Lengths =
      llvm::to_vector(llvm::make_filter_range(Later, [](const Expr *E) {
        return E->getType()->isIntegerType() &&
               !E->IgnoreParenImpCasts()->getType()->isEnumeralType();
      }));
  const FieldDecl *Field = addressedField(Pointer);
  const QualType Object = pointeeBeforeCasts(Pointer);
  const bool Overruns = Field && mayOverrun(*Field, IsUntyped, Lengths, AST);
  if (!Overruns && (!recordOf(Object) || !coversPart(Object, Lengths, AST)))
    return Given;
  const SourceLocation Loc = Pointer.getExprLoc();
  const HolderId Result = Out.temporaryLike(Given);
  Out.step(Step::Assign, Given, Result, Loc);
  if (Overruns)
    Out.step(Step::Overrun, Out.record(ownerOf(*Field)), Result, Loc,
             Field->getName());
  else
    Out.step(Step::Cut, Out.record(recordOf(Object)), Result, Loc);
  return Result;
}

/// \p Callee is null unless the call names a function.
HolderId Evaluator::finishCall(Call C, const Decl *Callee,
                               ArrayRef<const Expr *> Arguments,
                               const Expr &Site) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Callee);
  const QualType Type = Site.getType();
  const llvm::SaveAndRestore Sizing(IsSizingMemory, Type->isVoidPointerType());
  for (const auto &[Index, Each] : llvm::enumerate(Arguments))
    C.Arguments.push_back(argument(*Each, Arguments.drop_front(Index + 1)));
  C.Result = Site.isGLValue() ? Out.addressOf(Type) : Out.temporary(Type);
  const HolderId Result = C.Result;
  // What the compiler writes handles each field by itself.
  if (Function && (Function->isTrivial() ||
                   (Function->isDefaulted() && !Function->hasBody())))
    return Result;

  if (Function) {
    // What is opaque to the caller is a handle, which only its own library
    // opens.
    auto HideHandle = [](QualType Declared, HolderId &Id) {
      if (const RecordDecl *Record = recordBehind(Declared);
          Record && !Record->getDefinition())
        Id = 0;
    };
    HideHandle(Function->getReturnType(), C.Result);
    for (auto [Parameter, Id] : llvm::zip(Function->parameters(), C.Arguments))
      HideHandle(Parameter->getType(), Id);
    Out.context().Pending.push_back(Function);
    C.Callee = Out.context().Keys.keyOf(*Function);
    C.Name = tableName(*Function);
    C.IsAbstract = Function->isPureVirtual();
    C.Allocates =
        Function->hasAttr<RestrictAttr>() || Function->hasAttr<AllocSizeAttr>();
  }
  C.IsOnlyTested = Tested.contains(&Site);
  if (const RecordDecl *Record = TakenFor.lookup(&Site))
    C.Allocates |= llvm::any_of(Arguments, [&](const Expr *Each) {
      return Each->getType()->isIntegerType() &&
             llvm::any_of(partsOfSize(*Each).Types, [&](QualType Part) {
               return recordOf(Part) == Record;
             });
    });
  Out.add(std::move(C), Site.getExprLoc());
  return Result;
}

/// A builtin gives back what it is given, or what that points to, as the atomic
/// operations do.
HolderId Evaluator::callBuiltin(const Expr &Site,
                                ArrayRef<const Expr *> Arguments) {
  const SourceLocation Loc = Site.getExprLoc();
  const HolderId Result = Site.isGLValue() ? Out.addressOf(Site.getType())
                                           : Out.temporary(Site.getType());
  const HolderId First = Arguments.empty() ? 0 : value(Arguments.front());
  const bool IsAtomic = isa<AtomicExpr>(Site) ||
                        (!Site.isGLValue() && !Out.has(Result, Form::Indirect));
  const bool Exchanges = IsAtomic && Out.has(First, Form::Indirect);
  if (Exchanges)
    Out.step(Step::PointsTo, First, Result, Loc);
  else if (Out.has(First, Form::Data) && !Out.has(Result, Form::Data))
    Out.mark(Step::Access, First, Loc);
  else if (!Out.has(Result, Form::Record) && !Out.has(First, Form::Record) &&
           Out.has(Result, Form::Integer) == Out.has(First, Form::Integer))
    Out.step(Step::Assign, First, Result, Loc);
  for (const Expr *Each : Arguments.drop_front(!Arguments.empty())) {
    const HolderId Given = value(Each);
    if (Exchanges && !Out.has(Given, Form::Integer))
      Out.step(Out.has(Given, Form::Indirect) ? Step::Assign : Step::PointsTo,
               First, Given, Loc);
  }
  return Result;
}

HolderId Evaluator::call(const CallExpr &Site) {
  const FunctionDecl *Callee = Site.getDirectCallee();
  ArrayRef<const Expr *> Arguments(Site.getArgs(), Site.getNumArgs());
  const unsigned Id = Callee ? Callee->getBuiltinID() : 0;
  if (Id == Builtin::BI__builtin_va_start || Id == Builtin::BIva_start) {
    Out.step(Step::Assign, Out.routine().Rest, variableArguments(),
             Site.getExprLoc());
    return 0;
  }
  const Builtin::Context &Builtins = AST.BuiltinInfo;
  if (Id && Builtins.isUnevaluated(Id))
    return 0;
  if (Id && tableName(*Callee) != "memcpy" &&
      (Builtins.isInStdNamespace(Id) ||
       (!Builtins.isLibFunction(Id) && !Builtins.isPredefinedLibFunction(Id))))
    return callBuiltin(Site, Arguments);

  Call C;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&Site);
      MemberCall && Callee) {
    C.Object = value(MemberCall->getImplicitObjectArgument());
  } else if (isa<CXXOperatorCallExpr>(Site) && Method &&
             !Method->isExplicitObjectMemberFunction()) {
    C.Object = value(Arguments.front());
    Arguments = Arguments.drop_front();
  } else if (!Callee) {
    C.Pointer = value(Site.getCallee());
    const auto *Name = dyn_cast_or_null<NamedDecl>(Site.getCalleeDecl());
    C.Name = Name ? Name->getNameAsString() : "a function pointer";
  }
  return finishCall(std::move(C), Callee, Arguments, Site);
}

HolderId Evaluator::construct(const CXXNewExpr &New) {
  const HolderId Result = Out.temporary(New.getType());
  const FunctionDecl *Allocator = New.getOperatorNew();
  for (const Expr *Place : New.placement_arguments())
    if (const HolderId Given = value(Place);
        Allocator && Allocator->isReservedGlobalPlacementOperator())
      Out.step(Step::Assign, Given, Result, New.getExprLoc());
  value(New.getArraySize().value_or(nullptr));
  const HolderId Held = Out.has(Result, Form::Indirect)
                            ? Out.temporary(New.getAllocatedType())
                            : 0;
  store(Held, New.getAllocatedType(), New.getInitializer());
  Out.step(Step::PointsTo, Result, Held, New.getExprLoc());
  return Result;
}

/// Nothing unless \p E runs or makes a function, in some other way than by a
/// call.
std::optional<HolderId> Evaluator::callLike(const Expr &E) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return finishCall({}, Construction->getConstructor(),
                      {Construction->getArgs(), Construction->getNumArgs()}, E);
  if (const auto *Message = dyn_cast<ObjCMessageExpr>(&E)) {
    value(Message->getInstanceReceiver());
    Call C;
    C.Name = Message->getSelector().getAsString();
    C.Callee = stableHash(Decl::ObjCMethod, C.Name);
    return finishCall(std::move(C), nullptr,
                      {Message->getArgs(), Message->getNumArgs()}, E);
  }
  if (const auto *Atomic = dyn_cast<AtomicExpr>(&E))
    return callBuiltin(E, {Atomic->getSubExprs(), Atomic->getNumSubExprs()});
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return construct(*New);
  if (isa<LambdaExpr, BlockExpr>(E))
    return close(E);
  return std::nullopt;
}

} // namespace padlint
