// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads what Apple's `heap` prints. It was written from published samples.
///
///        COUNT      BYTES       AVG   CLASS_NAME              TYPE    BINARY
///        =====      =====       ===   ==========              ====    ======
///       100000    4800000      48.0   Message                 ObjC    Chat
///          500      16000      32.0   Message._text (malloc)          Chat

#include "heap/Heap.h"
#include "profile/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace padlint {

/// Collects the sizes of "Sizes: 16KB[2] 48[100000] 32[3510]" that are in
/// bytes.
static void readBlockSizes(StringRef Line, std::set<uint64_t> &Into) {
  for (const StringRef Item : llvm::split(Line.split("Sizes:").second, ' '))
    if (uint16_t Size = 0; !Item.split('[').first.getAsInteger(10, Size))
      Into.insert(Size);
}

/// Both allocators have every multiple of 16 up to 128, so only the sizes above
/// that tell them apart.
static std::optional<Allocator>
inferAllocator(const std::set<uint64_t> &Sizes) {
  constexpr uint64_t FirstSparseClass = 256;
  constexpr ptrdiff_t EnoughClasses = 5;
  const Heap Xzone(Allocator::AppleXzone, llvm::Triple());
  if (llvm::any_of(
          Sizes, [&](uint64_t Size) { return Xzone.footprint(Size) != Size; }))
    return Allocator::AppleMagazine;
  if (std::distance(Sizes.upper_bound(FirstSparseClass), Sizes.end()) >=
      EnoughClasses)
    return Allocator::AppleXzone;
  return std::nullopt;
}

static std::optional<Profile::ClassCount> readClassRow(StringRef Line) {
  std::array<StringRef, 3> Figures;
  for (StringRef &Figure : Figures)
    std::tie(Figure, Line) = llvm::getToken(Line);
  Profile::ClassCount Row;
  if (Figures[0].getAsInteger(10, Row.Live.Count) ||
      Figures[1].getAsInteger(10, Row.Live.Bytes) || !Row.Live.Count ||
      std::max(Row.Live.Count, Row.Live.Bytes) >= AddressSpace)
    return std::nullopt;

  // A name may have single spaces, and may overflow its column.
  const StringRef Name = Line.trim().split("  ").first;
  Row.Name = Name;
  if (const auto [Class, Ivar] = Name.split(" (malloc").first.rsplit('.');
      Name.contains(" (malloc") && !Ivar.empty()) {
    Row.Name = Class;
    Row.Ivar = Ivar;
  }
  return Row;
}

Expected<Profile> readAppleHeap(ByteStream &Input) {
  Profile Result;
  Result.Tool = Profiler::AppleHeap;
  std::set<uint64_t> Sizes;
  bool IsInTable = false;
  bool IsOfAllZones = false;
  if (Error Failure = Input.forEachLine([&](StringRef Line,
                                            uint64_t Number) -> Error {
        Line = Line.trim();
        if (IsInTable && Line.empty()) {
          IsInTable = false;
        } else if (IsInTable && !Line.starts_with("=")) {
          std::optional<Profile::ClassCount> Row = readClassRow(Line);
          if (!Row)
            return damagedLine(Number);
          Result.Classes.push_back(std::move(*Row));
        } else if (Line.starts_with("COUNT") && Line.contains("CLASS_NAME")) {
          IsInTable = true;
          // With -zones, each zone has had a table of its own.
          if (IsOfAllZones)
            Result.Classes.clear();
        } else if (Line.contains(" nodes")) {
          IsOfAllZones = Line.starts_with("All zones:");
          readBlockSizes(Line, Sizes);
        }
        return Error::success();
      }))
    return Failure;
  if (Result.Classes.empty())
    return createStringError("the output of 'heap' has no table of classes; "
                             "save all that 'heap PROCESS' prints");
  Result.Heap = inferAllocator(Sizes);
  return Result;
}

} // namespace padlint
