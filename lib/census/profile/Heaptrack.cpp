// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Replays a heaptrack file, in one pass. Each line is a letter and hexadecimal
/// numbers. Strings, addresses and traces count from 1, and kinds of block from
/// 0.

#include "census/profile/Formats.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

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
  Expected<Profile> finish();

private:
  std::optional<uint64_t> number();
  std::optional<StringRef> string();
  Error readVersion();
  bool readEntry(char Letter);
  bool readAddress();
  bool readTrace();
  bool readKind();
  bool readEvent(bool IsAllocation);

  Profile Result;
  /// What is left of the line.
  StringRef Rest;
  uint64_t LineNumber = 0;
  uint64_t Version = 0;
  bool IsComplete = false;
  std::vector<StringRef> Strings{""};
  std::vector<Profile::Trace> Addresses{{}};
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
  constexpr uint64_t OldestVersion = 2;
  constexpr uint64_t NewestVersion = 3;
  number();
  Version = number().value_or(0);
  if (Version >= OldestVersion && Version <= NewestVersion)
    return Error::success();
  return createStringError(formatv(
      "heaptrack's file format has version {0}, and padlint reads {1} and {2}; "
      "record it with heaptrack 1.4 or 1.5, or update padlint",
      Version, OldestVersion, NewestVersion));
}

/// The address, its module, and then `function file line` for each frame. The
/// last of those may end early.
bool HeaptrackReader::readAddress() {
  if (!number() || !string())
    return false;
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
  constexpr uint64_t AddressSpace = uint64_t{1} << 48;
  const uint64_t Size = number().value_or(UINT64_MAX);
  const uint64_t Trace = number().value_or(UINT64_MAX);
  Kinds.push_back({Size, static_cast<uint32_t>(Trace)});
  return Size < AddressSpace && Trace < Result.Traces.size();
}

bool HeaptrackReader::readEvent(bool IsAllocation) {
  const uint64_t Index = number().value_or(UINT64_MAX);
  if (Index >= Kinds.size() || (!IsAllocation && !Kinds[Index].Live))
    return false;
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
    Strings.push_back(Rest.substr(1).copy(Result.Text));
    return true;
  case 'X':
    Result.Command = Rest.trim().split(' ').first.str();
    return true;
  case '#':
    IsComplete |= Rest.starts_with(" ips:");
    return true;
  default:
    // Times, the resident size, the system, suppressions and attachment.
    return StringRef("cRISA").contains(Letter);
  }
}

Error HeaptrackReader::readLine(StringRef Line) {
  ++LineNumber;
  Line.consume_back("\r");
  if (Line.empty())
    return Error::success();
  Rest = Line.drop_front();
  if (Line.front() == 'v')
    return readVersion();
  if (Line.front() == 'x' || Line.front() == 'm')
    return createStringError("the profile is raw; record it without --raw, or "
                             "pass it through heaptrack_interpret");
  if (readEntry(Line.front()))
    return Error::success();
  return createStringError(formatv(
      "line {0} of the profile is damaged; record it again", LineNumber));
}

Expected<Profile> HeaptrackReader::finish() {
  if (!IsComplete)
    return cutShort();
  llvm::DenseMap<uint32_t, size_t> StackOf;
  for (; !Kinds.empty(); Kinds.pop_front()) {
    const BlockKind &Kind = Kinds.front();
    const uint64_t Count = Kind.Peak == Peak ? Kind.LiveAtPeak : Kind.Live;
    if (!Count)
      continue;
    const auto [Known, IsNew] =
        StackOf.try_emplace(Kind.Trace, Result.Stacks.size());
    if (IsNew)
      Result.Stacks.push_back({Kind.Trace, {}});
    Result.Stacks[Known->second].Live.push_back({Count, Count * Kind.Size});
  }
  return std::move(Result);
}

Expected<Profile> readHeaptrack(StringRef Start, ByteStream &Rest) {
  constexpr size_t LongestLine = size_t{16} << 20;
  HeaptrackReader Reader;
  // The start of a line that the last piece cut.
  std::string Carried;
  for (StringRef Piece = Start; !Piece.empty();) {
    for (size_t End = 0; (End = Piece.find('\n')) != StringRef::npos;
         Piece = Piece.drop_front(End + 1)) {
      StringRef Line = Piece.take_front(End);
      if (!Carried.empty())
        Line = Carried += Line;
      if (Error Failure = Reader.readLine(Line))
        return Failure;
      Carried.clear();
    }
    Carried += Piece;
    if (Carried.size() > LongestLine)
      return createStringError(
          "the profile has a line of over 16 MiB; record it again");
    if (Error Failure = Rest.next().moveInto(Piece))
      return Failure;
  }
  return Reader.finish();
}

} // namespace padlint
