// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a dump of jemalloc's heap profiler:
///
///     heap_v2/65536
///     @ 0x7f22a4ca2630 0x5630a10fb160
///       t*: 1437: 68974 [0: 0]
///
/// These are the bytes between samples, a stack, and its sampled live blocks in
/// all threads. Their bytes are those of their size classes.

#include "heap/Heap.h"
#include "profile/Formats.h"
#include <cmath>

namespace padlint {

static Blocks scaleToSizeClass(const Blocks &Sampled, uint64_t Interval) {
  const Heap Classes(Allocator::Jemalloc, llvm::Triple());
  const double Factor = samplingFactor(Sampled, Interval);
  const double Bytes = static_cast<double>(Sampled.Bytes) * Factor;
  const double Mean =
      static_cast<double>(Sampled.Bytes) / static_cast<double>(Sampled.Count);

  // jemalloc corrects its figures for the bias of sampling and then rounds
  // them, so the mean of blocks of one class is only near it.
  const double Tolerance = Interval > 1 ? Mean / 50 : 0;
  const uint64_t Class = Classes.footprint(std::llround(Mean - Tolerance));
  const bool AreMixed = std::abs(static_cast<double>(Class) - Mean) > Tolerance;
  const uint64_t Count = std::max<int64_t>(
      std::llround(Bytes / (AreMixed ? Mean : static_cast<double>(Class))), 1);
  const uint64_t Step = Classes.excess(Class);
  return {.Count = Count,
          .Bytes = AreMixed ? std::llround(Bytes) : Count * Class,
          .Rounding = Count * ((Step ? Step : Class) - 1),
          .AreMixed = AreMixed};
}

Expected<RawStacks> readJemalloc(ByteStream &Input) {
  RawStacks Result;
  uint64_t Interval = 0;
  // The first totals, which are of the whole heap, follow no stack.
  std::optional<std::vector<uint64_t>> Addresses;

  auto ReadLine = [&](StringRef Line) {
    if (Result.readMapLine(Line))
      return true;
    if (Line.consume_front("heap_v2/"))
      return !Line.getAsInteger(10, Interval);
    if (Line.consume_front("@"))
      return (Addresses = parseAddresses(Line)).has_value();
    if (!Addresses || !Line.consume_front("t*:"))
      return true;
    const std::optional<Blocks> Live = consumeCountAndBytes(Line);
    if (Live && Live->Count && Live->Bytes)
      Result.Stacks.push_back(
          {std::move(*Addresses), scaleToSizeClass(*Live, Interval)});
    Addresses.reset();
    return Live.has_value();
  };
  if (Error Failure = Input.forEachLine([&](StringRef Line, uint64_t Number) {
        return ReadLine(Line.trim()) ? Error::success() : damagedLine(Number);
      }))
    return Failure;

  Result.Header.Tool = Profiler::Jemalloc;
  Result.Header.Heap = Allocator::Jemalloc;
  Result.Header.IsEstimate = Interval > 1;
  return Result;
}

} // namespace padlint
