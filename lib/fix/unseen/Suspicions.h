// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Searches the text that no parse has read for code that may depend on the
/// order of a record's fields. It has no AST, so it goes by the names that it
/// uses.

#ifndef PADLINT_FIX_UNSEEN_SUSPICIONS_H
#define PADLINT_FIX_UNSEEN_SUSPICIONS_H

#include "fix/unseen/Vocabulary.h"
#include "flow/KnownFunctions.h"

namespace padlint {

struct Suspicion {
  SiteSet Sites;
  Cause Found;
  /// In bytes, in Found.Where.File.
  unsigned Position = 0;
  enum Strength : uint8_t {
    /// The text only hands a record on. That is worth a parse, but no refusal.
    Faint,
    /// See OrderFact::IsDoubt.
    Doubt,
    /// The text hands the record on together with its size.
    Firm,
  } Is = Doubt;
};

/// Searches what every reading of a file of \p Source passes over, and all of
/// the files \p Omitted that have no reading.
std::vector<Suspicion> findSuspicions(const Program &Source,
                                      ArrayRef<std::string> Omitted,
                                      const KnownFunctions &Known,
                                      SourceReader Read);

/// A fact for each record, which freezes it.
std::set<OrderFact> freezeSuspects(ArrayRef<Suspicion> Suspicions);

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_SUSPICIONS_H
