// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the objects whose padding has no set value when their bytes are
/// hashed, compared or sent. What is not certain is left out.

#ifndef PADLINT_ANALYSIS_EXPOSURES_H
#define PADLINT_ANALYSIS_EXPOSURES_H

#include "analysis/KnownFunctions.h"
#include "facts/Program.h"

namespace padlint {

enum class ByteSink : uint8_t { Hash, Comparison, Output, UserSpace, Loop };

struct Exposure {
  RecordId Record = 0;
  /// So many of its bytes get there.
  uint64_t Bytes = 0;
  ByteSink Sink = ByteSink::Loop;
  /// Where an object is made with its padding unset.
  Location Origin;
  std::string ObjectName;
  /// The call that takes it as bytes.
  Location Where;
  /// The functions from that call to the sink.
  std::vector<std::string> Route;
};

std::vector<Exposure> findExposures(const Program &Source,
                                    const KnownFunctions &Known);

} // namespace padlint

#endif // PADLINT_ANALYSIS_EXPOSURES_H
