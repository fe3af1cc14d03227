// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells the errors that could change a class's ivars from those that cannot.

#ifndef PADLINT_AST_OBJCDAMAGE_H
#define PADLINT_AST_OBJCDAMAGE_H

#include "model/LLVM.h"

namespace clang {
class ObjCImplementationDecl;
class ObjCInterfaceDecl;
} // namespace clang

namespace padlint {

class ParseErrors;

/// The first of \p Errors that puts the ivars of \p Class in doubt. \p Code is
/// its @implementation, if that is in sight; only then do properties count.
Error findDamage(const clang::ObjCInterfaceDecl &Class,
                 const clang::ObjCImplementationDecl *Code,
                 const ParseErrors &Errors);

} // namespace padlint

#endif // PADLINT_AST_OBJCDAMAGE_H
