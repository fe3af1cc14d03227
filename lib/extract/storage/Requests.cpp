// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/Requests.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

bool isDeclaredAllocator(const FunctionDecl &Function) {
  switch (Function.getBuiltinID()) {
  case Builtin::BImalloc:
  case Builtin::BIcalloc:
  case Builtin::BIrealloc:
  case Builtin::BI__builtin_malloc:
  case Builtin::BI__builtin_calloc:
  case Builtin::BI__builtin_realloc:
  case Builtin::BI__builtin_operator_new:
    return true;
  case Builtin::BIalloca:
  case Builtin::BI__builtin_alloca:
    return false;
  default:
    return Function.hasAttr<AllocSizeAttr>() ||
           Function.hasAttr<RestrictAttr>();
  }
}

/// A library's function that only reads or writes, as `fread` does, may still
/// allocate a buffer, which has nothing to do with its arguments.
static bool canHandOutMemory(const CallExpr &Call, const ASTContext &Context) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || isDeclaredAllocator(*Callee))
    return true;
  if (Callee->getMemoryFunctionKind())
    return false;
  return Call.getType()->isPointerType() ||
         !Context.getSourceManager().isInSystemHeader(Callee->getLocation()) ||
         (Callee->getNumParams() &&
          Callee->getParamDecl(0)->getType()->isPointerType() &&
          Callee->getParamDecl(0)
              ->getType()
              ->getPointeeType()
              ->isVoidPointerType());
}

static bool isNumber(const Expr *Argument) {
  const QualType Type = Argument->getType();
  return Type->isIntegerType() && !Type->isEnumeralType() &&
         !Type->isBooleanType();
}

static Amounts declaredRequests(const CallExpr &Call,
                                const AllocSizeAttr &Declared,
                                const SizeTracker &Sizes) {
  auto ValueOf = [&](ParamIdx Index) {
    return Index.isValid() ? Sizes.valueOf(*Call.getArg(Index.getASTIndex()))
                           : Amounts{{.Constant = 1}};
  };
  return combine(ValueOf(Declared.getElemSizeParam()),
                 ValueOf(Declared.getNumElemsParam()), product);
}

Amounts findRequests(const CallExpr &Call, const SizeTracker &Sizes,
                     const ASTContext &Context) {
  if (!canHandOutMemory(Call, Context))
    return {};
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (const auto *Declared =
          Callee ? Callee->getAttr<AllocSizeAttr>() : nullptr;
      Declared && !isa<CXXOperatorCallExpr>(Call))
    return declaredRequests(Call, *Declared, Sizes);

  // Any number may be the size, or the size of an element beside a count.
  Amounts Typed;
  Amounts Forwarded;
  Amounts Plain;
  const size_t Numbers = llvm::count_if(Call.arguments(), isNumber);
  for (const Expr *Argument : Call.arguments()) {
    if (!isNumber(Argument))
      continue;
    const Amounts Values = Sizes.valueOf(*Argument);
    if (llvm::any_of(Values, [](const Amount &A) { return !A.Parts.empty(); }))
      addAlternatives(Typed, Values);
    else if (llvm::any_of(Values, [](const Amount &A) {
               return A.Rest == Remainder::Argument ||
                      A.Rest == Remainder::ScaledArgument;
             }))
      addAlternatives(Forwarded, Values);
    else
      addAlternatives(Plain, Values);
  }
  const bool MayMultiply = Numbers > 1 && Call.getType()->isVoidPointerType();
  for (const Amount &Each : MayMultiply ? Typed : Amounts())
    if (const Amount Array = product(Each, Amount::unknown());
        !Array.Parts.empty())
      addAlternatives(Typed, Array);
  if (!Typed.empty())
    return Typed;
  return Forwarded.empty() ? Plain : Forwarded;
}

Amounts findRequests(const CXXNewExpr &New, const SizeTracker &Sizes,
                     const ASTContext &Context) {
  const QualType Element = New.getAllocatedType();
  Amounts One{{.Parts = {{Element}}}};
  if (!New.isArray() || !*New.getArraySize())
    return One;
  // Bytes are what a pool, or room for another type, is made of.
  if (Element->isCharType() || Element->isStdByteType())
    return Sizes.valueOf(**New.getArraySize());
  Amounts Array{product(One.front(), Amount::unknown())};
  // The ABI stores the count in front if `delete[]` needs it.
  if (New.doesUsualArrayDeleteWantSize() || Element.isDestructedType())
    Array.front().Constant +=
        std::max(Context.getTypeSizeInChars(Context.getSizeType()),
                 Context.getTypeAlignInChars(Element))
            .getQuantity();
  return Array;
}

} // namespace padlint
