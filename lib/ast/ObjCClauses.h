// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The members of an Objective-C container as they are written. A declaration
/// that fails to parse leaves no trace in the AST.

#ifndef PADLINT_AST_OBJCCLAUSES_H
#define PADLINT_AST_OBJCCLAUSES_H

#include "ast/Gaps.h"
#include "lex/RawTokens.h"

namespace clang {
class ObjCContainerDecl;
} // namespace clang

namespace padlint {

/// A stretch of text that ends with a semicolon or a closing brace.
struct Clause {
  enum Kind : uint8_t {
    Head,
    Braces, ///< Around all the Ivar clauses.
    Ivar,
    Property,
    Synthesize,
    Dynamic,
    Method,
    Other
  };
  Kind Is = Other;
  /// From its first token to its last.
  clang::SourceRange Range;
  /// Without the body of a method, and without the keyword that gives the kind.
  std::vector<RawToken> Tokens;
  StringRef Text;

  /// Such as `setName:`. Empty unless it is an instance method.
  std::string selector() const;
};

/// The clauses of \p Container that the preprocessor did not skip. None if a
/// macro wrote it.
std::vector<Clause> findClauses(const clang::ObjCContainerDecl &Container,
                                const Gaps &Unknown);

/// The members in \p Arm, a skipped part of a container outside its ivars.
std::vector<Clause> findClauses(clang::SourceRange Arm,
                                const clang::SourceManager &Sources);

/// The start of a class extension or of a class's @implementation.
struct ContainerHead {
  StringRef Class;
  clang::SourceLocation Start;
  bool IsExtension = false;
};

/// All those in \p File, skipped or not.
std::vector<ContainerHead> findHeads(clang::FileID File,
                                     const clang::SourceManager &Sources);

} // namespace padlint

#endif // PADLINT_AST_OBJCCLAUSES_H
