// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/RawStacks.h"

#include "profile/Formats.h"
#include "profile/Signatures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"
#include <cmath>
#include <unordered_map>

namespace padlint {

namespace object = llvm::object;
using llvm::sys::path::filename;

/// "55d0c000-55d0d000 r-xp 00001000 fe:00 1095 /usr/bin/app", as in /proc.
bool RawStacks::readMapLine(StringRef Line) {
  if (!HasMap) {
    HasMap = Line.starts_with("MAPPED_LIBRARIES:");
    return HasMap;
  }
  std::array<StringRef, 5> Columns;
  for (StringRef &Column : Columns)
    std::tie(Column, Line) = llvm::getToken(Line);
  Line = Line.trim();
  Line.consume_back(" (deleted)");
  const auto [Begin, End] = Columns[0].split('-');
  if (Mapping Mapped{.Path = Line.str()};
      Columns[1].contains('x') && Line.starts_with("/") &&
      !Begin.getAsInteger(16, Mapped.Begin) &&
      !End.getAsInteger(16, Mapped.End) &&
      !Columns[2].getAsInteger(16, Mapped.FileOffset))
    Mappings.push_back(std::move(Mapped));
  return true;
}

std::optional<std::vector<uint64_t>> parseAddresses(StringRef Text) {
  std::vector<uint64_t> Addresses;
  while (!(Text = Text.ltrim()).empty())
    if (!Text.consume_front("0x") ||
        Text.consumeInteger(16, Addresses.emplace_back()))
      return std::nullopt;
  return Addresses;
}

std::optional<Blocks> consumeCountAndBytes(StringRef &Text) {
  Blocks Found;
  Text = Text.ltrim();
  if (Text.consumeInteger(10, Found.Count) || !Text.consume_front(":"))
    return std::nullopt;
  Text = Text.ltrim();
  if (Text.consumeInteger(10, Found.Bytes) ||
      std::max(Found.Count, Found.Bytes) >= AddressSpace)
    return std::nullopt;
  return Found;
}

double samplingFactor(const Blocks &Sampled, uint64_t Interval) {
  if (!Interval || !Sampled.Bytes)
    return 1;
  const double Size =
      static_cast<double>(Sampled.Bytes) / static_cast<double>(Sampled.Count);
  // The samples are a Poisson process over the allocated bytes.
  return std::min(
      -1 / std::expm1(-Size / static_cast<double>(Interval)),
      static_cast<double>(AddressSpace) /
          static_cast<double>(std::max(Sampled.Bytes, Sampled.Count)));
}

namespace {

class FrameFinder {
public:
  FrameFinder(ArrayRef<RawStacks::Mapping> Mappings, Profile &Into)
      : Mappings(Mappings), Into(Into) {}

  struct Site {
    Profile::Trace Frames;
    /// Whatever this address has called is the allocator's own code.
    bool IsInAllocator = false;
  };
  const Site &find(uint64_t ReturnAddress);

private:
  const object::ObjectFile *open(const std::string &Path);
  void addFrames(const std::string &Path, uint64_t FileOffset);

  ArrayRef<RawStacks::Mapping> Mappings;
  Profile &Into;
  llvm::symbolize::LLVMSymbolizer Symbols;
  std::map<std::string, object::OwningBinary<object::ObjectFile>> Files;
  std::unordered_map<uint64_t, Site> Sites;
};

} // namespace

const object::ObjectFile *FrameFinder::open(const std::string &Path) {
  const auto [Known, IsNew] = Files.try_emplace(Path);
  if (IsNew &&
      (llvm::errorToBool(object::ObjectFile::createObjectFile(Path).moveInto(
           Known->second)) ||
       !Known->second.getBinary()->isELF())) {
    Known->second = {};
    Into.BlindSpots.push_back(because(Code::ProfileLacksBinary, Path));
  }
  return Known->second.getBinary();
}

void FrameFinder::addFrames(const std::string &Path, uint64_t FileOffset) {
  const object::ObjectFile *File = open(Path);
  if (!File)
    return;
  auto Keep = [&](StringRef Text) {
    return Text == llvm::DILineInfo::BadString ? "" : Text.copy(Into.Text);
  };
  for (const object::ELFSectionRef Section : File->sections()) {
    const uint64_t Within = FileOffset - Section.getOffset();
    if (!Section.isText() || Within >= Section.getSize())
      continue;
    const llvm::DIInliningInfo Inlined =
        llvm::expectedToOptional(
            Symbols.symbolizeInlinedCode(
                Path, {Section.getAddress() + Within,
                       object::SectionedAddress::UndefSection}))
            .value_or(llvm::DIInliningInfo());
    for (uint32_t Index = 0; Index < Inlined.getNumberOfFrames(); ++Index) {
      const llvm::DILineInfo &Line = Inlined.getFrame(Index);
      Into.Frames.push_back(
          {Keep(Line.FunctionName), Keep(Line.FileName), Line.Line});
    }
  }
}

/// Whether programs call \p Name to get a block, under any allocator's prefix.
static bool isAllocatorEntry(StringRef Name) {
  Name.consume_front("je_");
  Name.consume_front("tc_");
  return isAllocatorName(Name) ||
         llvm::is_contained({"malloc_default", "mallocx", "rallocx"}, Name);
}

const FrameFinder::Site &FrameFinder::find(uint64_t ReturnAddress) {
  const auto [Known, IsNew] = Sites.try_emplace(ReturnAddress);
  Site &Found = Known->second;
  if (!IsNew)
    return Found;
  // The instruction after a call may be of another line.
  const uint64_t Call = ReturnAddress - 1;
  const auto *Mapped = llvm::partition_point(
      Mappings, [&](const auto &Each) { return Each.End <= Call; });
  if (Mapped == Mappings.end() || Call < Mapped->Begin)
    return Found;
  Found.IsInAllocator = allocatorOfLibrary(Mapped->Path).has_value();
  if (Found.IsInAllocator)
    return Found;

  Found.Frames.FirstFrame = Into.Frames.size();
  addFrames(Mapped->Path, Call - Mapped->Begin + Mapped->FileOffset);
  Found.Frames.FrameCount = Into.Frames.size() - Found.Frames.FirstFrame;
  Found.IsInAllocator =
      Found.Frames.FrameCount &&
      isAllocatorEntry(plainNameIn(Into.Frames.back().Function));
  return Found;
}

static Error substitute(ArrayRef<std::string> Binaries,
                        std::vector<RawStacks::Mapping> &Mappings) {
  const std::string Program = Mappings.front().Path;
  for (const std::string &Binary : Binaries) {
    if (auto Opened = object::ObjectFile::createObjectFile(Binary); !Opened)
      return llvm::createFileError(Binary, Opened.takeError());
    auto IsNamesake = [&](const RawStacks::Mapping &Each) {
      return filename(Each.Path) == filename(Binary);
    };
    const bool HasNamesake = llvm::any_of(Mappings, IsNamesake);
    for (RawStacks::Mapping &Each : Mappings)
      if (HasNamesake ? IsNamesake(Each) : Each.Path == Program)
        Each.Path = Binary;
  }
  return Error::success();
}

Expected<Profile> symbolize(RawStacks Raw, ArrayRef<std::string> Binaries) {
  if (Raw.Mappings.empty())
    return cutShort();
  std::ranges::sort(Raw.Mappings, {}, &RawStacks::Mapping::End);
  if (Error Failure = substitute(Binaries, Raw.Mappings))
    return Failure;
  Profile Result = std::move(Raw.Header);
  // Linux maps a program below its libraries.
  Result.Command = Raw.Mappings.front().Path;

  FrameFinder Finder(Raw.Mappings, Result);
  for (RawStacks::Stack &Stack : Raw.Stacks) {
    uint32_t Innermost = 0;
    for (const uint64_t Address : llvm::reverse(Stack.Addresses)) {
      const FrameFinder::Site &Found = Finder.find(Address);
      if (Found.IsInAllocator)
        break;
      Result.Traces.emplace_back(Found.Frames).Parent = Innermost;
      Innermost = Result.Traces.size() - 1;
    }
    Result.Stacks.push_back({Innermost, {std::move(Stack.Live)}});
  }
  return Result;
}

} // namespace padlint
