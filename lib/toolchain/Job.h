// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A compile command as a build runs it.

#ifndef PADLINT_TOOLCHAIN_JOB_H
#define PADLINT_TOOLCHAIN_JOB_H

#include "model/LLVM.h"

namespace padlint {

struct Job {
  std::string Directory;
  /// Absolute.
  std::string File;
  std::vector<std::string> Arguments;
  /// No build and no user gave any flag, so padlint may choose.
  bool IsBare = false;
  /// A header, to be parsed alone only if no other job includes it.
  bool IsFallback = false;

  auto operator<=>(const Job &) const = default;
};

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_JOB_H
