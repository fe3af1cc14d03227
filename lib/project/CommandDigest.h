// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells when a compile command has come to mean something else, though its
/// words are the same: the driver also reads the environment and the compiler.

#ifndef PADLINT_PROJECT_COMMANDDIGEST_H
#define PADLINT_PROJECT_COMMANDDIGEST_H

#include "project/SourceFiles.h"
#include "toolchain/Commands.h"

namespace padlint {

/// Commands that differ only in their files, macros and folders share one run
/// of the driver.
class CommandDigests {
public:
  explicit CommandDigests(const Settings &Config) : Config(Config) {}

  /// What the driver makes of \p J, as text.
  const std::string &of(const Job &J);

private:
  const Settings &Config;
  std::map<Job, std::string> Known;
};

} // namespace padlint

#endif // PADLINT_PROJECT_COMMANDDIGEST_H
