// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Feeds libFuzzer's inputs to the reader that PADLINT_READER names.

#include "profile/Formats.h"
#include "xcode/BuildSettings.h"
#include "xcode/PropertyList.h"

using namespace padlint;

namespace {

/// Small pieces make the readers join lines across them.
class TextStream final : public ByteStream {
public:
  explicit TextStream(StringRef Text) : Text(Text) {}

private:
  Expected<StringRef> read() override {
    constexpr size_t PieceSize = 100;
    return std::exchange(Text, Text.substr(PieceSize)).take_front(PieceSize);
  }

  StringRef Text;
};

} // namespace

[[maybe_unused]] static Expected<Profile> readPropertyList(ByteStream &Input) {
  llvm::consumeError(parsePropertyList(cantFail(Input.readAll())).takeError());
  return Profile();
}

[[maybe_unused]] static Expected<Profile> readBuildSettings(ByteStream &Input) {
  BuildSettings Values;
  llvm::consumeError(Values.assignAll(
      cantFail(Input.readAll()), [](StringRef) { return Error::success(); }));
  Values.list("FLAGS");
  return Profile();
}

/// Uses a profile as a census does, so that a bad index or count shows.
static void use(const Profile &Run) {
  volatile uint64_t Sum = 0;
  for (const Profile::Stack &Stack : Run.Stacks) {
    for (const uint32_t Index : Run.framesOf(Stack, SIZE_MAX))
      Sum = Run.Frames.at(Index).Line;
    for (const Blocks &Live : Stack.Live)
      Sum = Live.meanSize();
  }
  for (const Profile::ClassCount &Row : Run.Classes)
    Sum = Row.Live.meanSize();
  std::ignore = Sum;
}

/// The mapped files are this machine's, and are left alone.
[[maybe_unused]] static void use(const RawStacks &Raw) {
  Profile Run;
  for (const RawStacks::Stack &Stack : Raw.Stacks)
    Run.Stacks.push_back({0, {Stack.Live}});
  use(Run);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  TextStream Input({reinterpret_cast<const char *>(Data), Size});
  if (const auto Result = llvm::expectedToOptional(PADLINT_READER(Input)))
    use(*Result);
  return 0;
}
