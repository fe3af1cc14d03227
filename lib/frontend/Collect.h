// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a finished AST to a program. The command, the plugins and the language
/// server all come through here.

#ifndef PADLINT_FRONTEND_COLLECT_H
#define PADLINT_FRONTEND_COLLECT_H

#include "model/Program.h"

namespace clang {
class ASTContext;
class Preprocessor;
class SourceRange;
} // namespace clang

namespace padlint {

class ParseErrors;

struct CollectOptions {
  /// Files under this folder are named relative to it.
  std::string Root;
  bool SystemHeaders = false;
};

Program collect(clang::ASTContext &Context, const ParseErrors &Errors,
                const CollectOptions &Options);

/// The text that an #if left out, and the macros that hold a brace.
using InactiveRanges = std::vector<clang::SourceRange>;
/// Has \p Macros fill \p Into from now on.
void watchInactiveRanges(clang::Preprocessor &Macros, InactiveRanges &Into);

/// Searches the code for every use that depends on the order of a record's
/// fields, and adds the facts and lists to \p Into. No function body may have
/// been skipped.
void collectUses(clang::ASTContext &Context, const InactiveRanges &Inactive,
                 const CollectOptions &Options, Program &Into);

} // namespace padlint

#endif // PADLINT_FRONTEND_COLLECT_H
