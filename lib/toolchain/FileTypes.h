// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the name of a file says about it, by the table of Clang's driver.

#ifndef PADLINT_TOOLCHAIN_FILETYPES_H
#define PADLINT_TOOLCHAIN_FILETYPES_H

#include "model/LLVM.h"
#include "clang/Driver/Types.h"

namespace padlint {

clang::driver::types::ID typeOf(StringRef Path);

/// Whether \p Path is a source or a header of C or its kin.
bool isCFamily(StringRef Path);

/// Whether other files may include \p Path: it is no source of C or its kin.
bool isHeader(StringRef Path);

/// Whether \p Path is in a language that can mirror a C record or becomes C, or
/// is a template for a C file, as `version.c.in` is.
bool isForeignSource(StringRef Path);

bool isAssembly(StringRef Path);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_FILETYPES_H
