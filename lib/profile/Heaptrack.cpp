// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Replays a heaptrack file, in one pass. Each line is a letter and hexadecimal
/// numbers. Strings, addresses and traces count from 1, and kinds of block from
/// 0.

#include "model/Text.h"
#include "profile/Formats.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace {

/// The blocks of one size and trace.
struct BlockKind {
  uint64_t Size = 0;
  uint32_t Trace = 0;
  uint32_t Live = 0;
  /// The count at peak number Peak. One that has not changed since the last
  /// peak needs no copy, so a new peak costs nothing.
  uint32_t LiveAtPeak = 0;
  uint32_t Peak = 0;
};

class HeaptrackReader {
public:
  Error readLine(StringRef Line);
  Expected<Profile> finish(const ByteStream &Input);

private:
  std::optional<uint64_t> number();
  std::optional<StringRef> string();
  Error readVersion();
  bool readEntry(char Letter);
  bool readAddress();
  bool readTrace();
  bool readKind();
  bool readEvent(bool IsAllocation);
  void readString();
  bool isRuntimePool(const BlockKind &Kind) const;

  Profile Result;
  /// What is left of the line.
  StringRef Rest;
  uint64_t Version = 0;
  uint64_t SkippedLines = 0;
  bool IsComplete = false;
  /// A program that exits as it should writes the time after its last event.
  bool EndsWithTime = true;
  std::vector<StringRef> Strings{""};
  std::vector<Profile::Trace> Addresses{{}};
  /// The first frames of the addresses that lie in libstdc++.
  std::vector<uint32_t> RuntimeFrames;
  /// A vector would need twice the room while it grows.
  std::deque<BlockKind> Kinds;
  uint64_t LiveBytes = 0;
  uint64_t PeakBytes = 0;
  uint32_t Peak = 0;
};

} // namespace

std::optional<uint64_t> HeaptrackReader::number() {
  uint64_t Value = 0;
  if (!Rest.consume_front(" ") || Rest.consumeInteger(16, Value))
    return std::nullopt;
  return Value;
}

std::optional<StringRef> HeaptrackReader::string() {
  const std::optional<uint64_t> Index = number();
  return Index && *Index < Strings.size() ? std::optional(Strings[*Index])
                                          : std::nullopt;
}

Error HeaptrackReader::readVersion() {
  constexpr uint64_t OldestVersion = 1;
  constexpr uint64_t NewestVersion = 3;
  number();
  Version = number().value_or(0);
  if (Version >= OldestVersion && Version <= NewestVersion)
    return Error::success();
  return createStringError(formatv(
      "heaptrack's file format has version {0}, and padlint reads {1} to {2}; "
      "record it with heaptrack 1.4 or 1.5, or update padlint",
      Version, OldestVersion, NewestVersion));
}

/// The address, its module, and then `function file line` for each frame. The
/// last of those may end early.
bool HeaptrackReader::readAddress() {
  const std::optional<StringRef> Module = number() ? string() : std::nullopt;
  if (!Module)
    return false;
  if (llvm::sys::path::filename(*Module).starts_with("libstdc++.so"))
    RuntimeFrames.push_back(Result.Frames.size());
  Profile::Trace &Range = Addresses.emplace_back(Result.Frames.size());
  do {
    const std::optional<StringRef> Function = Rest.empty() ? "" : string();
    const std::optional<StringRef> File = Rest.empty() ? "" : string();
    const std::optional<uint64_t> Line = Rest.empty() ? 0 : number();
    if (!Function || !File || !Line)
      return false;
    Result.Frames.push_back({*Function, *File, static_cast<unsigned>(*Line)});
    ++Range.FrameCount;
  } while (!Rest.empty());
  return true;
}

bool HeaptrackReader::readTrace() {
  const uint64_t Address = number().value_or(UINT64_MAX);
  const uint64_t Parent = number().value_or(UINT64_MAX);
  if (Address >= Addresses.size() || Parent >= Result.Traces.size())
    return false;
  Result.Traces.emplace_back(Addresses[Address]).Parent = Parent;
  return true;
}

bool HeaptrackReader::readKind() {
  const uint64_t Size = number().value_or(UINT64_MAX);
  const uint64_t Trace = number().value_or(UINT64_MAX);
  if (Size >= AddressSpace || Trace >= Result.Traces.size())
    return false;
  Kinds.push_back({Size, static_cast<uint32_t>(Trace)});
  return true;
}

bool HeaptrackReader::readEvent(bool IsAllocation) {
  const uint64_t Index = number().value_or(UINT64_MAX);
  if (Index >= Kinds.size() || (!IsAllocation && !Kinds[Index].Live))
    return false;
  EndsWithTime = false;
  BlockKind &Kind = Kinds[Index];
  if (std::exchange(Kind.Peak, Peak) != Peak)
    Kind.LiveAtPeak = Kind.Live;
  Kind.Live += IsAllocation ? 1 : -1;
  LiveBytes += IsAllocation ? Kind.Size : -Kind.Size;
  if (LiveBytes > PeakBytes) {
    PeakBytes = LiveBytes;
    ++Peak;
  }
  return true;
}

void HeaptrackReader::readString() {
  Strings.push_back(Rest.substr(1).copy(Result.Text));
  // Each library that the program loads is named, even if no stack has it.
  if (const std::optional<Allocator> Kind = allocatorOfLibrary(Strings.back()))
    Result.Heap = Kind;
}

bool HeaptrackReader::readEntry(char Letter) {
  switch (Letter) {
  case '+':
  case '-':
    return readEvent(Letter == '+');
  case 'a':
    return readKind();
  case 't':
    return readTrace();
  case 'i':
    return readAddress();
  case 's':
    // Version 3 puts the length first.
    if (Version == 3 && !number())
      return false;
    readString();
    return true;
  case 'c':
    EndsWithTime = true;
    return true;
  case 'A':
    Result.BlindSpots.push_back(because(Code::ProfileAttached));
    return true;
  case 'X':
    Result.Command = Rest.trim().split(' ').first.str();
    return true;
  case '#':
    IsComplete |= Rest.starts_with(" ips:");
    return true;
  default:
    // The resident size, the system, suppressions, and the rest of a command
    // that has several lines.
    return true;
  }
}

Error HeaptrackReader::readLine(StringRef Line) {
  Rest = Line.substr(1);
  if (Line.empty() || (!Rest.empty() && Rest.front() != ' '))
    return Error::success();
  if (Line.front() == 'v' && !Version)
    return readVersion();
  if (Line.front() == 'x' && Strings.size() == 1)
    return createStringError("the profile is raw; record it without --raw, or "
                             "pass it through heaptrack_interpret");
  // heaptrack's own reader goes on after a line that it cannot read.
  SkippedLines += !readEntry(Line.front());
  return Error::success();
}

/// heaptrack's library loads libstdc++, which sets a pool aside for exceptions.
/// It is not the program's if that is the only call which libstdc++ has made.
bool HeaptrackReader::isRuntimePool(const BlockKind &Kind) const {
  constexpr uint64_t SmallestPool = 16 << 10;
  return Kind.Trace && Kind.Size >= SmallestPool &&
         RuntimeFrames == std::vector{Result.Traces[Kind.Trace].FirstFrame} &&
         !Result.Frames[RuntimeFrames.front()].Function.starts_with(
             "operator new");
}

Expected<Profile> HeaptrackReader::finish(const ByteStream &Input) {
  if (!IsComplete && Kinds.empty())
    return cutShort();
  if (Input.isCutShort() || (!IsComplete && Input.endsWithinLine()))
    Result.BlindSpots.push_back(because(Code::ProfileCutShort));
  else if (!IsComplete || !EndsWithTime)
    Result.BlindSpots.push_back(because(Code::ProfileEndsEarly));
  if (SkippedLines)
    Result.BlindSpots.push_back(
        because(Code::ProfileLinesSkipped, countOf(SkippedLines, "line")));

  llvm::DenseMap<uint32_t, size_t> StackOf;
  for (; !Kinds.empty(); Kinds.pop_front()) {
    const BlockKind &Kind = Kinds.front();
    const uint64_t Count = Kind.Peak == Peak ? Kind.LiveAtPeak : Kind.Live;
    if (!Count || isRuntimePool(Kind))
      continue;
    const auto [Known, IsNew] =
        StackOf.try_emplace(Kind.Trace, Result.Stacks.size());
    if (IsNew)
      Result.Stacks.push_back({Kind.Trace, {}});
    Result.Stacks[Known->second].Live.push_back({Count, Count * Kind.Size});
  }
  return std::move(Result);
}

Expected<Profile> readHeaptrack(ByteStream &Input) {
  HeaptrackReader Reader;
  if (Error Failure = Input.forEachLine(
          [&](StringRef Line, uint64_t) { return Reader.readLine(Line); }))
    return Failure;
  return Reader.finish(Input);
}

} // namespace padlint
