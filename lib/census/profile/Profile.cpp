// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/profile/Profile.h"
#include "census/profile/Formats.h"
#include "model/Text.h"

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

static Expected<Profile> readEitherFormat(StringRef Path) {
  Expected<std::unique_ptr<ByteStream>> Input = ByteStream::open(Path);
  if (!Input)
    return Input.takeError();
  Expected<StringRef> Start = (*Input)->next();
  if (!Start)
    return Start.takeError();
  // Of a program that it never saw, heaptrack writes only its closing comments.
  if (Start->empty() || Start->ltrim().starts_with("# strings:"))
    return createStringError(
        "the profile is empty; heaptrack sees only a program "
        "that is linked dynamically and that starts");
  if (Start->starts_with("v "))
    return readHeaptrack(*Start, **Input);
  if (withoutBOM(*Start).ltrim().starts_with("{"))
    return readDHAT(*Start, **Input);
  return createStringError(
      "not a profile; make one with 'heaptrack PROGRAM' or "
      "'valgrind --tool=dhat PROGRAM'");
}

Expected<Profile> readProfile(StringRef Path) {
  Expected<Profile> Result = readEitherFormat(Path);
  if (!Result)
    return llvm::createFileError(Path, Result.takeError());
  return Result;
}

} // namespace padlint
