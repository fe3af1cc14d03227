// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From an advised order to all the edits that it takes, or to a refusal.

#ifndef PADLINT_REWRITE_PLAN_H
#define PADLINT_REWRITE_PLAN_H

#include "config/Settings.h"
#include "config/Vendored.h"
#include "describe/Reordering.h"
#include "model/SourceNotes.h"
#include "rewrite/Edits.h"

namespace padlint {

class RewritePlanner {
public:
  /// \p Source must have its uses, and \p Read give null-terminated text.
  RewritePlanner(const Program &Source, const Settings &Config,
                 SourceReader Read, VendorFinder &Vendors);

  /// The edits, sorted and without overlaps. An error is a refusal, with its
  /// cause.
  Expected<std::vector<Edit>> plan(const Reordering &Order) const;

private:
  Error mendLists(const Record &R, const Reordering &Order,
                  std::vector<Edit> &Into) const;
  Error checkFiles(ArrayRef<Edit> Edits) const;

  const Program &Source;
  const Settings &Config;
  SourceReader Read;
  VendorFinder &Vendors;
  std::map<SiteId, std::vector<const OrderedList *>> Lists;
  /// The records whose own braces are at each file and position.
  std::map<std::pair<StringRef, unsigned>, std::set<SiteId>> Owners;
};

} // namespace padlint

#endif // PADLINT_REWRITE_PLAN_H
