// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The functions that are judged by their exact name, and not by a body.

#ifndef PADLINT_FLOW_KNOWNFUNCTIONS_H
#define PADLINT_FLOW_KNOWNFUNCTIONS_H

#include "model/FunctionRole.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace padlint {

class KnownFunctions {
public:
  /// \p Given adds to those of libc, POSIX, the C++ library and Linux, and
  /// overrides them.
  explicit KnownFunctions(const std::map<std::string, FunctionRole> &Given);

  std::optional<FunctionRole> roleOf(StringRef Name) const;
  std::set<std::string> namesOf(FunctionRole Role) const;

private:
  llvm::StringMap<FunctionRole> Roles;
};

} // namespace padlint

#endif // PADLINT_FLOW_KNOWNFUNCTIONS_H
