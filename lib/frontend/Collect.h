// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a finished AST to a program. The command, the plugins and the language
/// server all come through here.

#ifndef PADLINT_FRONTEND_COLLECT_H
#define PADLINT_FRONTEND_COLLECT_H

#include "model/Program.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace padlint {

class ParseErrors;

struct CollectOptions {
  /// Files under this folder are named relative to it.
  std::string Root;
  bool SystemHeaders = false;
  /// Also search the code for every use that depends on a record's order.
  bool Uses = false;
};

Program collect(clang::ASTContext &Context, const ParseErrors &Errors,
                const CollectOptions &Options);

} // namespace padlint

#endif // PADLINT_FRONTEND_COLLECT_H
