// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/Profile.h"

#include "model/Text.h"
#include "profile/Formats.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace padlint {

SmallVector<uint32_t, 32> Profile::framesOf(const Stack &S, size_t Most) const {
  SmallVector<uint32_t, 32> Result;
  for (uint32_t Next = S.Innermost; Next; Next = Traces[Next].Parent) {
    for (uint32_t Offset = 0; Offset < Traces[Next].FrameCount; ++Offset) {
      if (Result.size() == Most)
        return Result;
      Result.push_back(Traces[Next].FirstFrame + Offset);
    }
  }
  return Result;
}

std::optional<Allocator> allocatorOfLibrary(StringRef Path) {
  if (!Path.contains(".so"))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Allocator>>(
             llvm::sys::path::filename(Path))
      .StartsWith("libjemalloc", Allocator::Jemalloc)
      .StartsWith("libmimalloc", Allocator::Mimalloc)
      .StartsWith("libtcmalloc", Allocator::Tcmalloc)
      .Default(std::nullopt);
}

Error damagedLine(uint64_t Number) {
  return createStringError(
      formatv("line {0} of the profile is damaged; record it again", Number));
}

static Expected<Profile> symbolized(Expected<RawStacks> Raw,
                                    ArrayRef<std::string> Binaries) {
  if (!Raw)
    return Raw.takeError();
  return symbolize(std::move(*Raw), Binaries);
}

static Expected<Profile> readAnyFormat(StringRef Path,
                                       ArrayRef<std::string> Binaries) {
  Expected<std::unique_ptr<ByteStream>> Opened = ByteStream::open(Path);
  if (!Opened)
    return Opened.takeError();
  ByteStream &Input = **Opened;
  StringRef Start;
  if (Error Failure = Input.peek().moveInto(Start))
    return Failure;
  Start = withoutBOM(Start).ltrim();

  // Of a program that it never saw, heaptrack writes only its closing comments.
  if (Start.empty() || Start.starts_with("# strings:"))
    return createStringError(
        "the profile is empty; heaptrack sees only a program "
        "that is linked dynamically and that starts");
  if (Start.starts_with("v "))
    return readHeaptrack(Input);
  if (Start.starts_with("{"))
    return readDHAT(Input);
  if (Start.starts_with("heap_v2/"))
    return symbolized(readJemalloc(Input), Binaries);
  if (Start.starts_with("heap profile:") || Start.starts_with("%warn"))
    return symbolized(readGperftools(Input), Binaries);
  if (Start.contains("<trace-query-result"))
    return readInstruments(Input);
  if (Start.contains("CLASS_NAME") || Start.contains(" nodes malloced"))
    return readAppleHeap(Input);
  return createStringError("not a profile of heaptrack, DHAT, jemalloc, "
                           "gperftools, Apple's 'heap' or 'xctrace export'");
}

Expected<Profile> readProfile(StringRef Path, ArrayRef<std::string> Binaries) {
  Expected<Profile> Result = readAnyFormat(Path, Binaries);
  if (!Result)
    return llvm::createFileError(Path, Result.takeError());
  return Result;
}

} // namespace padlint
