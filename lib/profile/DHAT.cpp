// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the JSON of `valgrind --tool=dhat`.

#include "model/Text.h"
#include "profile/Formats.h"
#include "support/JSONOutline.h"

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

static std::vector<AccessRun> findAccesses(const ProgramPoint &Point) {
  constexpr int64_t LargestBlock = 1024;
  // DHAT's counters stop here.
  constexpr int64_t Saturated = UINT16_MAX;
  std::vector<AccessRun> Runs;
  uint32_t End = 0;
  int64_t Repeats = 1;
  for (const int64_t Number : Point.Accesses) {
    if (Number < 0) {
      Repeats = -std::max(Number, -LargestBlock);
      continue;
    }
    End += std::exchange(Repeats, 1);
    Runs.push_back({End, Number >= Saturated
                             ? std::numeric_limits<float>::max()
                             : static_cast<float>(Number) /
                                   static_cast<float>(Point.TotalBlocks)});
  }
  Runs.shrink_to_fit();
  return Runs;
}

static Error damagedJSON(Error Why) {
  return createStringError("the profile is cut short or damaged (" +
                           toString(std::move(Why)) + "); record it again");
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

static Error addPoint(Expected<json::Value> Parsed, Profile &Into) {
  if (!Parsed)
    return Parsed.takeError();
  ProgramPoint Point;
  if (json::Path::Root Place; !fromJSON(*Parsed, Point, Place))
    return Place.getError();
  if (!Point.PeakBlocks)
    return Error::success();
  if (std::max(Point.PeakBlocks, Point.PeakBytes) >= AddressSpace)
    return createStringError("a stack has more bytes than there can be");

  uint32_t Innermost = 0;
  for (const uint64_t Index : llvm::reverse(Point.Frames)) {
    if (Index >= Into.Frames.size())
      return createStringError("a stack names a frame that is not there");
    Into.Traces.push_back({static_cast<uint32_t>(Index), 1, Innermost});
    Innermost = Into.Traces.size() - 1;
  }
  Blocks Live{Point.PeakBlocks, Point.PeakBytes};
  // DHAT counts a `realloc` as one more block of the stack that made the first.
  Live.MayBeResized = Point.TotalBytes != Point.TotalBlocks * Live.meanSize();
  Live.AreMixed =
      Live.Count > 1 && (Live.Bytes % Live.Count || Live.MayBeResized);
  Live.Accesses = findAccesses(Point);
  Into.Stacks.push_back({Innermost, {std::move(Live)}});
  return Error::success();
}

Expected<Profile> readDHAT(ByteStream &Input) {
  Expected<std::string> Text = Input.readAll();
  if (!Text)
    return Text.takeError();
  Expected<JSONOutline> Outline = JSONOutline::parse(*Text);
  if (!Outline)
    return damagedJSON(Outline.takeError());
  const json::Object None;
  const json::Object &Top =
      Outline->root().getAsObject() ? *Outline->root().getAsObject() : None;
  if (Error Failure = checkHeader(Top))
    return Failure;
  const json::Array *Table = Top.getArray("ftbl");
  if (!Table || !Top.getArray("pps"))
    return damagedJSON(createStringError("it has no stacks"));

  Profile Result;
  Result.Tool = Profiler::DHAT;
  Result.Command = Top.getString("cmd").value_or("").split(' ').first;
  for (const json::Value &Each : *Table)
    Result.Frames.push_back(
        parseFrame(Each.getAsString().value_or("").copy(Result.Text)));
  for (const json::Value &Point : *Top.getArray("pps"))
    if (Error Failure = addPoint(Outline->expand(Point), Result))
      return damagedJSON(std::move(Failure));
  return Result;
}

} // namespace padlint
