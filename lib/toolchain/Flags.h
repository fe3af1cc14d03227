// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Sorts another compiler's flags, with Clang's own table of options.

#ifndef PADLINT_TOOLCHAIN_FLAGS_H
#define PADLINT_TOOLCHAIN_FLAGS_H

#include "model/LLVM.h"

namespace padlint {

struct SortedFlags {
  /// Those that bear on parsing and not on the choice of target.
  std::vector<std::string> Kept;
  /// Those that choose or tune the target, other than -arch.
  std::vector<std::string> ForTarget;
  std::vector<std::string> Architectures;
  /// What follows each -W, and "pedantic" for -pedantic.
  std::vector<std::string> Warnings;
  /// The dropped flags that could have changed a layout.
  std::vector<std::string> Doubtful;
  std::string Triple;
  std::string Sysroot;
  /// From -x.
  std::string Language;
  /// From -mabi.
  std::string ABI;
  std::vector<std::string> Specs;
  bool OmitsStandardHeaders = false;
  bool OmitsCXXHeaders = false;
  bool ChoosesARC = false;
  bool ChoosesObjCRuntime = false;
};

/// Inputs, outputs and whatever else does not bear on parsing are left out.
SortedFlags sortFlags(ArrayRef<const char *> Flags, bool IsCL);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_FLAGS_H
