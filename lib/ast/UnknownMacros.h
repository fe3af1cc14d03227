// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the macros of missing headers among the members of Objective-C
/// classes.

#ifndef PADLINT_AST_UNKNOWNMACROS_H
#define PADLINT_AST_UNKNOWNMACROS_H

#include "model/LLVM.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace padlint {

/// A name in capitals, with arguments, where a member should start.
struct UnknownMacro {
  StringRef Name;
  bool InImplementation = false;
  /// A brace follows, so it stands for the head of a method.
  bool HasBody = false;
};

std::vector<UnknownMacro> findUnknownMacros(const clang::ASTContext &Context,
                                            clang::SourceRange Range);

} // namespace padlint

#endif // PADLINT_AST_UNKNOWNMACROS_H
