// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What keeps a record from being proven.

#ifndef PADLINT_MODEL_ASSUMPTION_H
#define PADLINT_MODEL_ASSUMPTION_H

#include "model/FunctionRole.h"
#include "model/Record.h"

#include <map>

namespace padlint {

/// A place at which a record is used in a way that no rule covers. Nothing
/// there shows that the layout matters, and nothing shows that it does not.
struct Assumption {
  Cause Place;
  /// If the cause is a call, the role that the callee's signature suggests. The
  /// settings can vouch for that, which settles the assumption.
  std::optional<FunctionRole> Role = {};

  /// The reason, without the records that have passed it on.
  const Reason &root() const {
    const Reason *Why = &Place.Why;
    while (llvm::is_contained(
        {Code::Inside, Code::StartsWith, Code::ReachedFrom}, Why->Is))
      Why = &Why->Details.front();
    return *Why;
  }

  auto operator<=>(const Assumption &) const = default;

  void map(auto &IO) { Place.map(IO); }
};

/// A record that is not among these is proven.
using Assumptions = std::map<SiteId, std::vector<Assumption>>;

} // namespace padlint

#endif // PADLINT_MODEL_ASSUMPTION_H
