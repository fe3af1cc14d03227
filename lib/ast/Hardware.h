// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the signs that a device, a linker script or the kernel owns a layout.
/// None needs a function body, so `check` finds what `fix` does.

#ifndef PADLINT_AST_HARDWARE_H
#define PADLINT_AST_HARDWARE_H

#include "ast/Places.h"
#include "facts/Program.h"
#include "clang/AST/Type.h"

namespace clang {
class Preprocessor;
class VarDecl;
} // namespace clang

namespace padlint {

class HardwareSigns {
public:
  HardwareSigns(clang::ASTContext &Context, Places &Where, Program &Into)
      : Context(Context), Where(Where), Out(Into) {}

  void addVolatileMembers(const clang::RecordDecl &Definition);
  /// Sections, and variables that another language may define.
  void addVariable(const clang::VarDecl &Variable);
  /// Casts such as `(Uart *)0x40002000`, in macros and in \p MainText.
  void addFixedAddresses(const clang::Preprocessor &Macros, StringRef MainText);

private:
  void keep(clang::QualType Type, const Reason &Why, clang::SourceLocation Loc);
  void keepNamed(StringRef TypeName, clang::SourceLocation Loc);

  clang::ASTContext &Context;
  Places &Where;
  Program &Out;
};

/// Visits the name of the type in each cast of a fixed address that is written
/// in \p MainText or in a macro.
void findAddressCasts(
    const clang::Preprocessor &Macros, StringRef MainText,
    llvm::function_ref<void(StringRef, clang::SourceLocation)> Visit);

} // namespace padlint

#endif // PADLINT_AST_HARDWARE_H
