// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The functions that are judged by their exact name, and not by a body.

#ifndef PADLINT_ANALYSIS_KNOWNFUNCTIONS_H
#define PADLINT_ANALYSIS_KNOWNFUNCTIONS_H

#include "model/FunctionRole.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace padlint {

class KnownFunctions {
public:
  /// \p Vouched comes from the settings. It adds to the functions of libc,
  /// POSIX, the C++ library, GLib and Linux, and overrides them.
  explicit KnownFunctions(const std::map<std::string, FunctionRole> &Vouched);

  /// \p Name may also be that of a field, such as `epoll_data::ptr`.
  std::optional<FunctionRole> roleOf(StringRef Name) const;
  bool isVouchedFor(const std::string &Name) const {
    return Vouched.contains(Name);
  }

private:
  const std::map<std::string, FunctionRole> &Vouched;
  llvm::StringMap<FunctionRole> Roles;
};

} // namespace padlint

#endif // PADLINT_ANALYSIS_KNOWNFUNCTIONS_H
