// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a platform's parameters from Clang's description of the target.

#ifndef PADLINT_AST_TARGETMODEL_H
#define PADLINT_AST_TARGETMODEL_H

#include "model/Target.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace padlint {

Target describeTarget(const clang::ASTContext &Context,
                      const clang::Preprocessor &Macros);

} // namespace padlint

#endif // PADLINT_AST_TARGETMODEL_H
