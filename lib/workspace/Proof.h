// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives each record its verdict, from the facts and from what lies around
/// them.

#ifndef PADLINT_WORKSPACE_PROOF_H
#define PADLINT_WORKSPACE_PROOF_H

#include "analysis/Verdicts.h"
#include "config/Settings.h"
#include "workspace/UnparsedText.h"

namespace padlint {

/// Text that names a record, and that was not parsed.
struct UnparsedUse {
  const Shape *Record = nullptr;
  UnparsedPlace Place;
};

/// The first use of each record in each piece of unparsed text. That text is in
/// the files that were parsed and in \p Others.
std::vector<UnparsedUse> findUnparsedUses(const Program &Source,
                                          UnparsedText &Text,
                                          ArrayRef<std::string> Others,
                                          const SightTest &Sees);

/// Without \p HasMain, the program is a library, whose users are elsewhere.
Verdicts prove(const Program &Source, const Settings &Config, bool HasMain,
               UnparsedText &Text, ArrayRef<UnparsedUse> Unparsed);

bool hasMain(const Program &Source);

/// Why \p File may have users that no database lists, or nothing.
Reason whyUsedElsewhere(StringRef File, bool HasMain);

} // namespace padlint

#endif // PADLINT_WORKSPACE_PROOF_H
