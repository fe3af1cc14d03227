// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Lists of globs over record names and paths.

#ifndef PADLINT_CONFIG_PATTERNS_H
#define PADLINT_CONFIG_PATTERNS_H

#include "model/Record.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace padlint {

class Patterns {
public:
  Error add(StringRef Glob);
  bool empty() const { return Globs.empty(); }

  bool matches(StringRef Name) const;
  /// Matches a record's own name or its template's.
  bool matchesRecord(const auto &R) const {
    return matches(R.Name) || matches(R.writtenName());
  }
  /// Matches the path or any folder above it.
  bool matchesPath(StringRef Path) const;

private:
  struct Compiled {
    /// The glob points into this.
    std::shared_ptr<const std::string> Text;
    llvm::GlobPattern Glob;
  };
  std::vector<Compiled> Globs;
};

} // namespace padlint

#endif // PADLINT_CONFIG_PATTERNS_H
