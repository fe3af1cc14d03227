// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "heap/Heap.h"
#include "llvm/ADT/Sequence.h"
#include <array>

namespace padlint {

static constexpr uint64_t KiB = 1024;
static constexpr uint64_t Page = 4 * KiB;

/// Whether the oldest system that \p Triple names has xzone for all sizes.
static bool hasXzone(const llvm::Triple &Triple) {
  if (!Triple.isAArch64() || !Triple.isArch64Bit() || Triple.isTvOS() ||
      Triple.isSimulatorEnvironment())
    return false;
  const llvm::VersionTuple Version = Triple.getOSVersion();
  if (Triple.getOS() == llvm::Triple::Darwin)
    return Version.getMajor() >= 25;
  if (Triple.isiOS() && !Triple.isMacCatalystEnvironment())
    return Version >= llvm::VersionTuple(18, 4);
  return Version.getMajor() >= 26;
}

Allocator defaultAllocator(const Target &Platform) {
  const llvm::Triple Triple(Platform.Triple);
  if (Triple.isOSDarwin())
    return hasXzone(Triple) ? Allocator::AppleXzone : Allocator::AppleMagazine;
  if (Platform.Kernel)
    return Allocator::Kmalloc;
  if (Triple.isMusl())
    return Allocator::Musl;
  if (Triple.isOSLinux() && !Triple.isAndroid())
    return Allocator::Glibc;
  return Triple.isOSFreeBSD() ? Allocator::Jemalloc : Allocator::Bucket16;
}

uint64_t bucket16(uint64_t Request) {
  return alignTo(std::max<uint64_t>(Request, 1), 16);
}

/// Steps of 16 up to 128, then four classes to each doubling.
static uint64_t quarterStep(uint64_t Request) {
  return Request <= 128 ? bucket16(Request)
                        : alignTo(Request, llvm::PowerOf2Ceil(Request) / 8);
}

static uint64_t magazineClass(uint64_t Request, const llvm::Triple &Platform) {
  if (Request <= (Platform.isArch64Bit() ? 1008U : 496U))
    return bucket16(Request);
  const bool OnDevice = !Platform.isMacOSX() &&
                        !Platform.isSimulatorEnvironment() &&
                        !Platform.isMacCatalystEnvironment();
  if (Request <= (OnDevice ? 15 : 32) * KiB)
    return alignTo(Request, 512);
  const bool SmallPages = !OnDevice && Platform.isX86();
  return alignTo(Request, SmallPages ? Page : 16 * KiB);
}

static uint64_t glibcChunk(uint64_t Request, const llvm::Triple &Platform) {
  const uint64_t Word = Platform.isArch64Bit() ? 8 : 4;
  const uint64_t Align = Platform.isX86() ? 16 : 2 * Word;
  return std::max(4 * Word, alignTo(Request + Word, Align));
}

static uint64_t firstAtLeast(ArrayRef<uint32_t> Classes, uint64_t Request) {
  return *llvm::lower_bound(Classes, Request);
}

static uint64_t muslSlot(uint64_t Needed) {
  static constexpr std::array<uint32_t, 38> Classes = {
      192,   240,   288,   320,   400,   496,   576,    672,   800,   1008,
      1152,  1344,  1632,  2032,  2336,  2720,  3264,   4080,  4672,  5440,
      6544,  8176,  9344,  10912, 13088, 16368, 18704,  21824, 26192, 32752,
      37440, 43680, 52416, 65520, 74880, 87376, 104848, 131056};
  if (Needed <= 160)
    return bucket16(Needed);
  return Needed <= Classes.back() ? firstAtLeast(Classes, Needed)
                                  : alignTo(Needed + 16, Page);
}

static uint64_t tcmallocClass(uint64_t Request) {
  static constexpr std::array<uint32_t, 28> Classes = {
      896,   1024,  1152,  1280,  1408,  1536,  1792,  2048, 2304, 2560,
      2816,  3072,  3328,  4096,  4608,  5120,  6144,  6656, 8192, 9216,
      10240, 12288, 13312, 16384, 20480, 24576, 26624, 32768};
  if (Request <= 256)
    return bucket16(Request);
  if (Request <= 768)
    return alignTo(Request, Request <= 512 ? 32 : 64);
  return Request <= Classes.back() ? firstAtLeast(Classes, Request)
                                   : alignTo(Request, 8 * KiB);
}

static uint64_t kmallocClass(uint64_t Request, const llvm::Triple &Platform) {
  const bool Arm64 = Platform.isAArch64();
  const uint64_t Power =
      llvm::PowerOf2Ceil(std::max<uint64_t>(Request, Arm64 ? 128 : 8));
  const bool HasMidpoint = !Arm64 && (Power == 128 || Power == 256);
  return HasMidpoint && Request <= Power / 4 * 3 ? Power / 4 * 3 : Power;
}

/// The size of the block that serves \p Request, its overhead included.
static uint64_t blockSize(Allocator Kind, uint64_t Request,
                          const llvm::Triple &Platform) {
  switch (Kind) {
  case Allocator::Bucket16:
    return bucket16(Request);
  case Allocator::AppleMagazine:
    return magazineClass(Request, Platform);
  case Allocator::AppleXzone:
    return Request <= 32 * KiB ? quarterStep(Request)
                               : alignTo(Request, 16 * KiB);
  case Allocator::Glibc:
    return glibcChunk(Request, Platform);
  case Allocator::Musl:
    return muslSlot(Request + 4);
  case Allocator::Jemalloc:
  case Allocator::Mimalloc:
    return Request <= 8 ? 8 : quarterStep(Request);
  case Allocator::Tcmalloc:
    return Request <= 8 ? 8 : tcmallocClass(Request);
  case Allocator::Kmalloc:
    return kmallocClass(Request, Platform);
  }
  llvm_unreachable("unknown allocator");
}

uint64_t Heap::overhead() const {
  if (Kind == Allocator::Glibc)
    return Platform.isArch64Bit() ? 8 : 4;
  return Kind == Allocator::Musl ? 4 : 0;
}

uint64_t Heap::footprint(uint64_t Request) const {
  return blockSize(Kind, Request, Platform);
}

uint64_t Heap::usable(uint64_t Request) const {
  return Kind == Allocator::Musl ? Request : footprint(Request) - overhead();
}

uint64_t Heap::spare(uint64_t Request) const {
  return footprint(Request) - overhead() - Request;
}

uint64_t Heap::excess(uint64_t Request) const {
  const uint64_t Current = footprint(Request);
  const uint64_t FirstInClass = *llvm::partition_point(
      llvm::seq<uint64_t>(0, Request + 1),
      [&](uint64_t Smaller) { return footprint(Smaller) < Current; });
  return FirstInClass ? Request - FirstInClass + 1 : 0;
}

} // namespace padlint
