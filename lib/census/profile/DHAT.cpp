// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the JSON of `valgrind --tool=dhat`. It has one entry for each stack,
/// not for each allocation, so it is small enough to be read whole.

#include "census/profile/Formats.h"
#include "model/Text.h"

namespace padlint {

namespace json = llvm::json;

namespace {

/// What DHAT calls a program point.
struct ProgramPoint {
  uint64_t TotalBytes = 0;
  uint64_t TotalBlocks = 0;
  uint64_t PeakBytes = 0;
  uint64_t PeakBlocks = 0;
  /// Indices into the table of frames, innermost first.
  std::vector<uint64_t> Frames;
  /// For each byte of a small block. A negative number repeats the next.
  std::vector<int64_t> Accesses;

  // The JSON library finds this by its arguments, which a static would hide.
  // NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
  friend bool fromJSON(const json::Value &From, ProgramPoint &Into,
                       json::Path Place) {
    json::ObjectMapper Keys(From, Place);
    return Keys && Keys.map("tb", Into.TotalBytes) &&
           Keys.map("tbk", Into.TotalBlocks) &&
           Keys.map("gb", Into.PeakBytes) && Keys.map("gbk", Into.PeakBlocks) &&
           Keys.map("fs", Into.Frames) &&
           Keys.mapOptional("acc", Into.Accesses);
  }
};

} // namespace

/// "0x1091DB: main (main.cpp:19)", or "0x48417B4: malloc (in /lib/libc.so.6)".
static Frame parseFrame(StringRef Text) {
  Text = Text.split(": ").second;
  // A file's name may hold parentheses too, but they pair up.
  size_t Open = Text.size();
  for (int Depth = 0; Open > 0;) {
    --Open;
    Depth += (Text[Open] == ')') - (Text[Open] == '(');
    if (Depth <= 0)
      break;
  }
  Frame Result{Text.take_front(Open).rtrim(), {}};
  if (Result.Function == "???")
    Result.Function = {};
  const auto [File, Line] = Text.slice(Open + 1, Text.size() - 1).rsplit(':');
  if (!Line.getAsInteger(10, Result.Line))
    Result.File = File;
  return Result;
}

static std::vector<float> findTouches(const ProgramPoint &Point) {
  constexpr int64_t LargestBlock = 1024;
  // DHAT's counters stop here.
  constexpr int64_t Saturated = UINT16_MAX;
  std::vector<float> Touches;
  int64_t Repeats = 1;
  for (const int64_t Number : Point.Accesses) {
    if (Number < 0)
      Repeats = -std::max(Number, -LargestBlock);
    else
      Touches.insert(Touches.end(), std::exchange(Repeats, 1),
                     Number >= Saturated
                         ? std::numeric_limits<float>::max()
                         : static_cast<float>(Number) /
                               static_cast<float>(Point.TotalBlocks));
  }
  return Touches;
}

static Expected<json::Value> readDocument(StringRef Start, ByteStream &Rest) {
  constexpr size_t LargestFile = size_t{64} << 20;
  std::string Text;
  for (StringRef Piece = Start; !Piece.empty();) {
    Text += Piece;
    if (Text.size() > LargestFile)
      return createStringError("a DHAT file may have 64 MiB; lower "
                               "--num-callers, or use heaptrack");
    if (Error Failure = Rest.next().moveInto(Piece))
      return Failure;
  }
  Expected<json::Value> Document = parseUserJSON(Text);
  if (Document)
    return Document;
  return createStringError("the profile is cut short or damaged (" +
                           toString(Document.takeError()) +
                           "); record it again");
}

static Error checkHeader(const json::Object &Top) {
  constexpr int64_t KnownVersion = 2;
  const std::optional<int64_t> Version = Top.getInteger("dhatFileVersion");
  if (!Version)
    return createStringError("this JSON is not from DHAT; make a profile with "
                             "'valgrind --tool=dhat PROGRAM'");
  if (*Version != KnownVersion)
    return createStringError(formatv(
        "DHAT's file format has version {0}, and padlint reads {1}; record it "
        "with Valgrind 3.17 or later, or update padlint",
        *Version, KnownVersion));
  if (Top.getString("mode") != "heap")
    return createStringError(
        "DHAT did not follow the heap; record it with --mode=heap");
  return Error::success();
}

Expected<Profile> readDHAT(StringRef Start, ByteStream &Rest) {
  Expected<json::Value> Document = readDocument(Start, Rest);
  if (!Document)
    return Document.takeError();
  if (Error Failure = checkHeader(*Document->getAsObject()))
    return Failure;
  Profile Result;
  std::vector<ProgramPoint> Points;
  std::vector<std::string> Table;
  json::Path::Root Place;
  json::ObjectMapper Keys(*Document, Place);
  if (!Keys.map("pps", Points) || !Keys.map("ftbl", Table) ||
      !Keys.mapOptional("cmd", Result.Command))
    return createStringError("the profile is damaged (" +
                             toString(Place.getError()) + "); record it again");
  Result.Command = StringRef(Result.Command).split(' ').first.str();

  for (const StringRef Text : Table)
    Result.Frames.push_back(parseFrame(Text.copy(Result.Text)));
  for (const ProgramPoint &Point : Points) {
    if (!Point.PeakBlocks)
      continue;
    uint32_t Innermost = 0;
    for (const uint64_t Index : llvm::reverse(Point.Frames)) {
      if (Index >= Table.size())
        return createStringError(
            "the profile is damaged (a stack names a frame "
            "that is not there); record it again");
      Result.Traces.push_back({static_cast<uint32_t>(Index), 1, Innermost});
      Innermost = Result.Traces.size() - 1;
    }
    Blocks Live{Point.PeakBlocks, Point.PeakBytes};
    Live.AreMixed = Live.Count > 1 &&
                    (Live.Bytes % Live.Count ||
                     Point.TotalBytes != Point.TotalBlocks * Live.meanSize());
    Live.Touches = findTouches(Point);
    Result.Stacks.push_back({Innermost, {Live}});
  }
  return Result;
}

} // namespace padlint
