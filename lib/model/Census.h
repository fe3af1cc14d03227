// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The bytes that each record really holds. These keys are the JSON format.

#ifndef PADLINT_MODEL_CENSUS_H
#define PADLINT_MODEL_CENSUS_H

#include "facts/Storage.h"
#include "model/Advice.h"

namespace padlint {

/// Why bytes have no type.
enum class Untyped : uint8_t {
  /// No size on the stack is built from a type that fits the block.
  Unknown,
  Characters,
  /// A chunk from which the program serves smaller requests itself.
  Pool,
  /// Several types fit.
  Ambiguous,
};

enum class Profiler : uint8_t {
  Heaptrack,
  DHAT,
  Jemalloc,
  Gperftools,
  AppleHeap,
  Instruments
};

ArrayRef<StringRef> enumNames(Profiler);
ArrayRef<StringRef> enumNames(Storage);
ArrayRef<StringRef> enumNames(Untyped);

/// A line at which objects are made, or a static variable.
struct ObjectSource {
  std::string File;
  unsigned Line = 0;
  /// The field or variable that they belong to, if one is named there.
  std::string Holder;
  uint64_t Count = 0;

  void map(auto &IO) {
    IO("file", File);
    IO("line", Line);
    IO("count", Count);
    IO.sparse("member", Holder);
  }
};

struct Tally {
  std::string Name;
  Location Where;
  std::vector<Storage> Stored;
  /// A superclass is out of sight, so its bytes and savings may be more.
  bool IsLowerBound = false;
  uint64_t Size = 0;
  uint64_t Count = 0;
  uint64_t StaticCount = 0;
  /// Those of Count that are alone in a block of just their size.
  uint64_t LoneCount = 0;
  /// With their trailing data.
  uint64_t Bytes = 0;
  /// With the rest of each block in which it is the outermost record.
  uint64_t Footprint = 0;
  uint64_t Padding = 0;
  /// What the allocator adds to those blocks.
  uint64_t Rounding = 0;
  uint64_t RAM = 0;
  uint64_t Flash = 0;
  uint64_t Saves = 0;
  /// The largest first.
  std::vector<ObjectSource> Sites;
  std::vector<ObjectSource> Variables;

  void map(auto &IO) {
    IO("record", Name);
    Where.map(IO);
    IO("storage", Stored);
    IO("size", Size);
    IO.sparse("lower_bound", IsLowerBound);
    IO("count", Count);
    IO("static_count", StaticCount);
    IO("lone_count", LoneCount);
    IO("bytes", Bytes);
    IO("footprint", Footprint);
    IO("padding", Padding);
    IO("rounding", Rounding);
    IO("ram", RAM);
    IO("flash", Flash);
    IO("saves", Saves);
    IO("sites", Sites);
    IO("variables", Variables);
  }
};

/// Bytes that were asked for at one line. The line is 0 outside the project.
struct Charge {
  std::string File;
  unsigned Line = 0;
  std::string Function;
  uint64_t Bytes = 0;

  void map(auto &IO) {
    IO("file", File);
    IO("line", Line);
    IO("function", Function);
    IO("bytes", Bytes);
  }
};

/// Blocks of a type that holds none of the project's records.
struct OtherType : Charge {
  std::string TypeName;
  std::string Holder;

  void map(auto &IO) {
    IO("type", TypeName);
    Charge::map(IO);
    IO.sparse("member", Holder);
  }
};

struct Unattributed : Charge {
  Untyped Kind = Untyped::Unknown;
  /// For a pool, the records that it has been asked for.
  std::vector<std::string> Serves;
  /// For a wrapper of the allocator, the lines that chose the sizes.
  std::vector<Charge> Callers;

  void map(auto &IO) {
    Charge::map(IO);
    IO("kind", Kind);
    IO.sparse("serves", Serves);
    IO.sparse("callers", Callers);
  }
};

struct ModelledPeak {
  std::string Allocator;
  uint64_t Footprint = 0;

  void map(auto &IO) {
    IO("allocator", Allocator);
    IO("footprint", Footprint);
  }
};

/// A record, a member or a variable, with the memory that it holds.
struct Owner {
  std::string Name;
  /// The objects of its record, or else its blocks.
  uint64_t Count = 0;
  /// With those of its children.
  uint64_t Footprint = 0;
  /// The record that its memory holds, if it is one of the project's.
  std::string RecordName = {};
  std::string File = {};
  unsigned Line = 0;
  /// The largest first.
  std::vector<Owner> Children = {};

  void map(auto &IO) {
    IO("name", Name);
    IO("count", Count);
    IO("footprint", Footprint);
    IO.sparse("record", RecordName);
    IO.sparse("file", File);
    IO.sparse("line", Line);
    IO("children", Children);
  }
};

struct Census {
  std::vector<PlanStep> Plan;
  std::vector<Owner> Owners;
  std::vector<Owner> Variables;
  /// The memory that the profile cannot have seen.
  std::vector<Cause> BlindSpots;
  std::optional<Profiler> Tool;
  /// The counts are scaled up from samples.
  bool IsEstimate = false;
  std::string Triple;
  std::string Allocator;
  bool HasProfile = false;
  uint64_t PeakBytes = 0;
  uint64_t AttributedBytes = 0;
  uint64_t PeakFootprint = 0;
  std::vector<ModelledPeak> Models;
  /// Of all static variables, whatever their type.
  uint64_t RAM = 0;
  uint64_t Flash = 0;
  /// With all the orders together, which is not the sum of each alone.
  uint64_t Saves = 0;
  /// By Saves, and then by Bytes.
  std::vector<Tally> Records;
  /// Both by bytes.
  std::vector<OtherType> Others;
  std::vector<Unattributed> Rest;

  void map(auto &IO) {
    IO("plan", Plan);
    IO("owners", Owners);
    IO("variables", Variables);
    IO("blind_spots", BlindSpots);
    IO("target", Triple);
    IO("allocator", Allocator);
    IO("profiled", HasProfile);
    IO.sparse("profiler", Tool);
    IO.sparse("estimated", IsEstimate);
    IO("peak_bytes", PeakBytes);
    IO("attributed_bytes", AttributedBytes);
    IO("peak_footprint", PeakFootprint);
    IO("allocators", Models);
    IO("ram", RAM);
    IO("flash", Flash);
    IO("saves", Saves);
    IO("records", Records);
    IO("other_types", Others);
    IO("unattributed", Rest);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_CENSUS_H
