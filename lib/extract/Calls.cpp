// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Calls.h"
#include "llvm/ADT/SetVector.h"

#include "extract/Casts.h"
#include "extract/Pointers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace padlint {

static bool isUntypedPointer(const clang::Type *Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  const SmallVector<QualType> Arguments =
      Record ? typeArguments(*Record) : SmallVector<QualType>();
  return Type->isVoidPointerType() ||
         (!Arguments.empty() && Arguments.front()->isVoidType() &&
          llvm::is_contained({"shared_ptr", "weak_ptr", "unique_ptr"},
                             Record->getName()));
}

void addLibraryFacts(const NamedDecl &Used, SourceLocation Loc,
                     FactBuilder &Out) {
  if (!isStandard(Used))
    return;
  SmallVector<QualType> Arguments = typeArguments(Used);
  const auto *Class = dyn_cast<CXXRecordDecl>(Used.getDeclContext());
  if (Class)
    llvm::append_range(Arguments, typeArguments(*Class));
  if (Arguments.empty())
    return;
  auto IsAmong = [](const NamedDecl *D, ArrayRef<StringRef> Names) {
    return D && D->getIdentifier() && llvm::is_contained(Names, D->getName());
  };

  // These are the parts of the standard that give out an object's bytes, or
  // that depend on its size.
  const bool GivesBytes =
      IsAmong(&Used, {"bit_cast", "as_bytes", "as_writable_bytes",
                      "start_lifetime_as", "start_lifetime_as_array"});
  const bool IsAtomic = IsAmong(Class, {"atomic", "atomic_ref"});
  for (const QualType Type : Arguments) {
    if (GivesBytes)
      Out.unit().Uses.freezeAll(Type, because(Code::BitCast), Loc);
    if ((GivesBytes || IsAtomic || IsAmong(&Used, {"size_bytes"})) &&
        recordOf(Type))
      Out.addUnknown(Type, plainName(IsAtomic ? *Class : Used), Loc);
  }

  // The library converts a pointer for `std::vector<void *>::emplace_back`.
  const SmallVector<const clang::Type *> Named = namedTypes(Arguments);
  if (IsAmong(&Used, {"reinterpret_pointer_cast", "out_ptr", "inout_ptr"}) ||
      llvm::any_of(Named, isUntypedPointer))
    for (const clang::Type *Type : Named)
      if (const RecordDecl *Record = Type->getAsRecordDecl();
          Record && !isStandard(*Record))
        Out.addUnknown({Type, 0}, plainName(Used), Loc, Code::PassedUntyped);
}

static Argument::Kind kindOf(QualType Type, const ASTContext &Context) {
  if (Type->isVoidPointerType())
    return Argument::Memory;
  if (Type->isPointerType() && isByte(Type->getPointeeType()))
    return Argument::Bytes;
  if (Context.hasSameUnqualifiedType(Type, Context.getSizeType()))
    return Argument::Length;
  return Type->isIntegerType() && !Type->isEnumeralType() ? Argument::Integer
                                                          : Argument::Other;
}

/// What a `...` takes has no type on the other side.
static Argument takeArgument(const Expr &Given, bool IsVariadic,
                             FactBuilder &Out) {
  Extraction &Unit = Out.unit();
  Argument::Kind Is = kindOf(Given.getType(), Unit.Context);
  if (Is == Argument::Integer && Out.has(Given) &&
      !partsOfSize(Given).Types.empty())
    Is = Argument::Length;
  if (IsVariadic && Given.getType()->isRecordType())
    Out.addUnknown(Given.getType(), "...", Given.getExprLoc());
  else if (IsVariadic && Unit.Types.keyBehind(Given.getType()))
    return {Argument::Memory, takeErased(Given, Out)};
  return {Is, hasNodes(Given.getType(), Unit) || Out.has(Given)
                  ? Out.take(Given)
                  : 0};
}

/// A project's own function may do more with `%p`, as the kernel's does.
static bool printsLikePrintf(const FunctionDecl &Function) {
  const auto *Format = Function.getAttr<FormatAttr>();
  const bool IsLibrarys =
      Function.getBuiltinID() ||
      Function.getASTContext().getSourceManager().isInSystemHeader(
          Function.getLocation());
  return IsLibrarys && Format &&
         !Format->getType()->getName().contains("scanf");
}

static Call describeCallee(const FunctionDecl &Callee, Extraction &Unit) {
  const bool IsStandard = isStandard(Callee);
  return {.Callee = Unit.Keys.keyOf(Callee),
          .Name = plainName(Callee),
          .Type = IsStandard || Callee.getBuiltinID()
                      ? 0
                      : Unit.Types.keyOfSignature(Callee),
          .IsBuiltin = Callee.getBuiltinID() ||
                       Callee.isReplaceableGlobalAllocationFunction()};
}

/// The library's code has no facts, so its signature must tell what it does
/// with a pointer. An algorithm takes it for an iterator, and a function on
/// vectors may need the vector's alignment.
static void addLibraryPointers(const FunctionDecl &Callee,
                               ArrayRef<const Expr *> Arguments,
                               FactBuilder &Out) {
  QualType Vector = Callee.getReturnType();
  for (const Expr *Given : Arguments)
    if (Given->getType()->isVectorType())
      Vector = Given->getType();
  const bool Iterates = isStandard(Callee) && Callee.isTemplateInstantiation();
  if (!Iterates && !Vector->isVectorType())
    return;
  for (const Expr *Given : Arguments) {
    if (!Given->getType()->isPointerType() || !Out.has(*Given))
      continue;
    const Node Pointer = Out.take(*Given);
    Out.give(*Given, Pointer);
    if (Iterates)
      Out.define({.Is = Fact::Advance, .From = Pointer}, Given->getExprLoc());
    else
      addRetype(Pointer, Vector, Given->getExprLoc(), Out);
  }
}

/// \p Declared is the number of arguments that have a parameter.
static void addCall(Call Made, ArrayRef<const Expr *> Arguments,
                    size_t Declared, bool Prints, const Expr &E,
                    FactBuilder &Out) {
  for (const auto &[Index, Given] : llvm::enumerate(Arguments)) {
    const QualType Type = Given->getType();
    // `%p` looks at the address alone.
    if (Index >= Declared && Prints && Type->isPointerType() &&
        !isByte(Type->getPointeeType()))
      Out.discard(Given);
    else
      Made.Arguments.push_back(takeArgument(*Given, Index >= Declared, Out));
  }
  Made.Result.Is = kindOf(E.getType(), Out.unit().Context);
  Out.give(E, Out.add(std::move(Made), E.isPRValue() ? E.getType() : QualType(),
                      E.getExprLoc()));
}

/// Whether the compiler writes \p Function, field by field.
static bool isGenerated(const FunctionDecl &Function) {
  return Function.isDefaulted() ||
         (isa<CXXMethodDecl>(Function) && Function.isImplicit());
}

/// Whether an object of \p Type may own a \p Class, by way of containers, smart
/// pointers and fields.
static bool mayOwn(QualType Type, const CXXRecordDecl &Class) {
  llvm::SetVector<const clang::Type *> Owned;
  Owned.insert(Type->getBaseElementTypeUnsafe());
  for (size_t Next = 0; Next < Owned.size(); ++Next) {
    const CXXRecordDecl *Part = Owned[Next]->getAsCXXRecordDecl();
    if (!Part || !Part->hasDefinition())
      continue;
    if (declaresSameEntity(Part, &Class) || Class.isDerivedFrom(Part))
      return true;
    for (const QualType Argument : typeArguments(*Part))
      Owned.insert(Argument->getBaseElementTypeUnsafe());
    if (!isStandard(*Part))
      for (const FieldDecl *Member : Part->fields())
        Owned.insert(Member->getType()->getBaseElementTypeUnsafe());
  }
  return false;
}

/// In `e = std::move(*e.child)`, assigning `child` frees the source, so no
/// field that was assigned before it may come after it.
static void keepAssignmentOrder(const CXXRecordDecl &Class, SourceLocation Loc,
                                UseRecorder &Uses) {
  for (const FieldDecl *Owner : Class.fields())
    if (Owner->getType().isDestructedType() && mayOwn(Owner->getType(), Class))
      for (const FieldDecl *Earlier : Class.fields())
        if (Earlier->getFieldIndex() < Owner->getFieldIndex())
          Uses.keepOrder(*Earlier, *Owner, because(Code::EvaluationOrder), Loc);
}

static void addIndirectCall(const CallExpr &E, FactBuilder &Out) {
  QualType Type = E.getCallee()->getType();
  if (!Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  const auto *Prototype = Type->getAs<FunctionProtoType>();
  size_t Declared = Prototype ? Prototype->getNumParams() : E.getNumArgs();
  if (Type->isFunctionNoProtoType())
    Declared = 0;
  // The settings can vouch for a global or a field that points to a function.
  const auto *Holder = dyn_cast_or_null<NamedDecl>(E.getCalleeDecl());
  const bool IsShared = Holder && !Holder->getParentFunctionOrMethod();
  addCall({.Name = IsShared ? plainName(*Holder) : ""},
          {E.getArgs(), E.getNumArgs()}, Declared, /*Prints=*/false, E, Out);
}

void addCallFacts(const CallExpr &E, FactBuilder &Out) {
  const FunctionDecl *Callee = E.getDirectCallee();
  if (!Callee) {
    addIndirectCall(E, Out);
    return;
  }
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  if (isAddressOf(E)) {
    Out.discard(E.getCallee());
    addAddressOf(*Arguments.front(), E, Out);
    return;
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Method && isa<CXXOperatorCallExpr>(E) &&
      !Method->isExplicitObjectMemberFunction())
    Arguments = Arguments.drop_front();
  if (Method && isGenerated(*Method) &&
      Method->getOverloadedOperator() == OO_Equal)
    keepAssignmentOrder(*Method->getParent(), E.getExprLoc(), Out.unit().Uses);
  addLibraryPointers(*Callee, Arguments, Out);
  Call Made{.Name = plainName(*Callee)};
  if (!Method || !Method->isVirtual()) {
    Out.discard(E.getCallee());
    Made = describeCallee(*Callee, Out.unit());
  }
  if (!isGenerated(*Callee))
    addCall(std::move(Made), Arguments, Callee->getNumParams(),
            printsLikePrintf(*Callee), E, Out);
}

void addCallFacts(const CXXConstructExpr &E, FactBuilder &Out) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  addLibraryFacts(Constructor, E.getLocation(), Out);
  addLibraryPointers(Constructor, {E.getArgs(), E.getNumArgs()}, Out);
  if (!isGenerated(Constructor))
    addCall(describeCallee(Constructor, Out.unit()),
            {E.getArgs(), E.getNumArgs()}, Constructor.getNumParams(),
            /*Prints=*/false, E, Out);
}

void addCallFacts(const CXXNewExpr &E, FactBuilder &Out) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  if (!Allocator || Allocator->isReplaceableGlobalAllocationFunction())
    return;
  Extraction &Unit = Out.unit();
  const QualType Type = E.getAllocatedType();
  const SourceLocation Loc = E.getExprLoc();
  if (Allocator->isReservedGlobalPlacementOperator()) {
    addRetype(Out.take(*E.getPlacementArg(0)), Type, Loc, Out);
    return;
  }
  Call Made = describeCallee(*Allocator, Unit);
  Made.Result.Is = Argument::Memory;
  Made.Arguments.push_back({Argument::Length});
  if (recordOf(Type))
    Made.Arguments.back().Value =
        Out.define({.Is = Fact::SizeOf, .Type = Unit.Types.keyOf(Type)}, Loc);
  for (const Expr *Given : E.placement_arguments())
    Made.Arguments.push_back(takeArgument(*Given, /*IsVariadic=*/false, Out));
  addRetype(Out.add(std::move(Made), Allocator->getReturnType(), Loc), Type,
            Loc, Out);
}

void addCallFacts(const CXXDeleteExpr &E, FactBuilder &Out) {
  const FunctionDecl *Releaser = E.getOperatorDelete();
  if (!Releaser || Releaser->isReplaceableGlobalAllocationFunction()) {
    Out.discard(E.getArgument());
    return;
  }
  Call Made = describeCallee(*Releaser, Out.unit());
  Made.Arguments.push_back(
      {Argument::Memory, takeErased(*E.getArgument(), Out)});
  Out.add(std::move(Made), QualType(), E.getExprLoc());
}

} // namespace padlint
