// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/InitialPadding.h"

#include "extract/Symbols.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

/// Compilers clear a whole object for a list that leaves out some field, and
/// set only the fields for one that does not.
static bool setsOnlyFields(const InitListExpr &List) {
  bool IsComplete =
      !List.hasArrayFiller() && !List.getInitializedFieldInUnion();
  for (const Expr *Value : List.inits())
    if (const auto *Inner = dyn_cast<InitListExpr>(Value))
      IsComplete &= setsOnlyFields(*Inner);
    else
      IsComplete &= !isa<ImplicitValueInitExpr, CXXDefaultInitExpr>(Value);
  return IsComplete;
}

TrackedObject::Kind paddingAfter(const Expr *Initializer) {
  if (!Initializer)
    return TrackedObject::Fresh;
  const Expr *Value =
      Initializer->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Value))
    return paddingAfter(Literal->getInitializer());
  if (const auto *List = dyn_cast<InitListExpr>(Value))
    return setsOnlyFields(*List) ? TrackedObject::Fresh
                                 : TrackedObject::Cleared;
  const auto *Made = dyn_cast<CXXConstructExpr>(Value);
  if (!Made || Made->getConstructor()->isCopyOrMoveConstructor())
    return isa<ImplicitValueInitExpr>(Value) ? TrackedObject::Cleared
                                             : TrackedObject::Unknown;
  return Made->requiresZeroInitialization() ? TrackedObject::Cleared
                                            : TrackedObject::Fresh;
}

TrackedObject::Kind paddingBehind(const Expr &Pointer) {
  if (const auto *New = dyn_cast<CXXNewExpr>(&Pointer);
      New && !New->getNumPlacementArgs() &&
      !isa_and_nonnull<CXXMethodDecl>(New->getOperatorNew()))
    return paddingAfter(New->getInitializer());
  const auto *Call = dyn_cast<CallExpr>(&Pointer);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Callee && llvm::is_contained({"malloc", "alloca", "kmalloc", "kvmalloc",
                                    "vmalloc", "g_malloc"},
                                   plainName(*Callee)))
    return TrackedObject::Fresh;
  return TrackedObject::Unknown;
}

} // namespace padlint
