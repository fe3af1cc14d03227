// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the macros of missing headers in and around Objective-C classes.

#ifndef PADLINT_AST_UNKNOWNMACROS_H
#define PADLINT_AST_UNKNOWNMACROS_H

#include "model/LLVM.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace padlint {

/// An undefined name in capitals, where only a macro can stand.
struct UnknownMacro {
  enum Role : uint8_t {
    /// Before a container, or after a property or the head of a method.
    Attribute,
    InterfaceMember,
    ImplementationMember,
    /// In an @implementation, with a brace after it.
    MethodHead,
  };
  StringRef Name;
  clang::SourceLocation Loc;
  Role Is = Attribute;
  bool HasArguments = false;
};

std::vector<UnknownMacro> findUnknownMacros(const clang::ASTContext &Context,
                                            clang::SourceRange Range);

} // namespace padlint

#endif // PADLINT_AST_UNKNOWNMACROS_H
