// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gathers a command's flags, from it and from the files that it names.

#ifndef PADLINT_TOOLCHAIN_ARGUMENTS_H
#define PADLINT_TOOLCHAIN_ARGUMENTS_H

#include "toolchain/Compiler.h"
#include "toolchain/Job.h"
#include "llvm/Support/Error.h"

namespace padlint {

/// The flags of \p Original, without its compiler and its source, as Clang's
/// driver spells them.
Expected<std::vector<std::string>>
expandArguments(const Job &Original, const Compiler &Driver,
                llvm::vfs::FileSystem &Files);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_ARGUMENTS_H
