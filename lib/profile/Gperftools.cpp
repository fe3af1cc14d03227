// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a heap profile of gperftools:
///
///     heap profile: 500: 20000 [ 600: 24000] @ heapprofile
///        500: 20000 [ 600: 24000] @ 0x557ba70e7160 0x7f266764524a
///
/// Each stack has its live blocks and requested bytes, and then its totals.

#include "profile/Formats.h"
#include <cmath>

namespace padlint {

/// The bytes between samples, or 0 if every block was counted.
static Expected<uint64_t> readSamplingInterval(StringRef Header) {
  const auto [Kind, Number] = Header.split('@').second.trim().split('/');
  if (Kind == "heapprofile")
    return 0;
  if (uint64_t Interval = 0;
      Kind == "heap_v2" && !Number.getAsInteger(10, Interval))
    return Interval;
  return createStringError("gperftools' profile of the kind '" + Kind +
                           "' does not say what is live; record one with "
                           "HEAPPROFILE");
}

static std::optional<RawStacks::Stack> readStack(StringRef Line,
                                                 uint64_t Interval) {
  std::optional<Blocks> Live = consumeCountAndBytes(Line);
  Line = Line.split('[').second;
  const std::optional<Blocks> Total = consumeCountAndBytes(Line);
  std::optional<std::vector<uint64_t>> Addresses =
      parseAddresses(Line.split('@').second);
  if (!Live || !Total || !Addresses)
    return std::nullopt;
  if (!Live->Count)
    return RawStacks::Stack();

  const uint64_t Size = Live->meanSize();
  Live->AreMixed = Live->Count > 1 &&
                   (Live->Bytes % Live->Count ||
                    (Total->Count && Total->Bytes != Total->Count * Size));
  const double Factor = samplingFactor(*Live, Interval);
  Live->Count = std::llround(static_cast<double>(Live->Count) * Factor);
  Live->Bytes = Live->AreMixed
                    ? std::llround(static_cast<double>(Live->Bytes) * Factor)
                    : Live->Count * Size;
  return RawStacks::Stack{std::move(*Addresses), std::move(*Live)};
}

Expected<RawStacks> readGperftools(ByteStream &Input) {
  RawStacks Result;
  std::optional<uint64_t> Interval;
  if (Error Failure =
          Input.forEachLine([&](StringRef Line, uint64_t Number) -> Error {
            if (!Interval && Line.starts_with("heap profile:"))
              return readSamplingInterval(Line).moveInto(Interval);
            // A warning may come before the header.
            if (!Interval || Result.readMapLine(Line) || Line.trim().empty())
              return Error::success();
            std::optional<RawStacks::Stack> Stack = readStack(Line, *Interval);
            if (Stack && Stack->Live.Count)
              Result.Stacks.push_back(std::move(*Stack));
            return Stack ? Error::success() : damagedLine(Number);
          }))
    return Failure;

  Result.Header.Tool = Profiler::Gperftools;
  Result.Header.Heap = Allocator::Tcmalloc;
  Result.Header.IsEstimate = Interval > 1;
  return Result;
}

} // namespace padlint
