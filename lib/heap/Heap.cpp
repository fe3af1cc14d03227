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
  if (Triple.isOSLinux())
    return Triple.isAndroid() ? Allocator::Scudo : Allocator::Glibc;
  if (Triple.isWasm())
    return Allocator::Dlmalloc;
  if (Triple.isOSWindows() && !Triple.isWindowsCygwinEnvironment())
    return Allocator::Windows;
  // The 8- and 16-bit targets have libraries of their own.
  if (Triple.getOS() == llvm::Triple::UnknownOS && !Triple.isArch16Bit() &&
      !Triple.isX86())
    return Allocator::Newlib;
  return Triple.isOSFreeBSD() ? Allocator::Jemalloc : Allocator::Bucket16;
}

std::vector<Allocator> replacementAllocators(const Target &Platform) {
  const llvm::Triple Triple(Platform.Triple);
  if (Triple.isOSWindows())
    return {Allocator::Mimalloc};
  // A kernel, a phone and firmware have the allocator that they come with.
  if (Platform.Kernel || Triple.isAndroid() ||
      (!Triple.isOSLinux() && !Triple.isOSFreeBSD() && !Triple.isMacOSX()))
    return {};
  return {defaultAllocator(Platform), Allocator::Jemalloc, Allocator::Mimalloc,
          Allocator::Tcmalloc};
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

static uint64_t wordOf(const llvm::Triple &Platform) {
  return Platform.isArch64Bit() && !Platform.isX32() &&
                 Platform.getEnvironment() != llvm::Triple::GNUABIN32
             ? 8
             : 4;
}

/// Doug Lea's chunk, which glibc and newlib have kept: a word of header, and
/// room for two links and a footer.
static uint64_t leaChunk(uint64_t Request, uint64_t Word, uint64_t Align) {
  return alignTo(std::max(Request + Word, 4 * Word), std::max(Align, 2 * Word));
}

/// Two words, or more where `long double` or the i386 ABI asks for 16 bytes.
static uint64_t glibcAlign(const llvm::Triple &Platform) {
  return Platform.isArch64Bit() || Platform.isX86() || Platform.isPPC() ||
                 Platform.isRISCV()
             ? 16
             : 8;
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

static uint64_t kmallocClass(uint64_t Request, uint64_t Align) {
  const uint64_t Power = llvm::PowerOf2Ceil(std::max(Request, Align));
  const uint64_t Midpoint = Power / 4 * 3;
  return (Midpoint == 96 || Midpoint == 192) && Request <= Midpoint
             ? alignTo(Midpoint, Align)
             : Power;
}

/// \p Needed includes the header.
static uint64_t scudoClass(uint64_t Needed, bool Is64Bit) {
  static constexpr std::array<uint32_t, 32> Wide = {
      32,   48,   64,    80,    96,    112,   144,   176,   192,   224,  288,
      352,  448,  592,   800,   1104,  1648,  2096,  2576,  3120,  4112, 4624,
      7120, 8720, 11664, 14224, 16400, 18448, 23056, 29456, 33296, 65552};
  static constexpr std::array<uint32_t, 64> Narrow = {
      32,    48,    64,    80,    96,    112,   128,   144,   160,   176,
      192,   224,   240,   272,   288,   304,   336,   352,   368,   400,
      464,   528,   576,   672,   816,   880,   928,   1024,  1072,  1184,
      1328,  1552,  1840,  2112,  2320,  2496,  2656,  2832,  3232,  3584,
      4016,  4144,  4400,  4592,  5264,  5712,  6448,  8208,  8592,  9360,
      10320, 11600, 12304, 12816, 15504, 16528, 17680, 18448, 23568, 28432,
      29456, 32784, 49168, 65552};
  if (Needed > Wide.back())
    return alignTo(Needed, Page);
  return Is64Bit ? firstAtLeast(Wide, Needed) : firstAtLeast(Narrow, Needed);
}

/// The low-fragmentation heap has 32 buckets of one unit, and then 16 to each
/// doubling. \p Needed includes the header.
static uint64_t windowsBucket(uint64_t Needed, uint64_t Unit) {
  const uint64_t Step =
      Needed <= 16 * KiB ? llvm::PowerOf2Ceil(Needed) / 32 : 0;
  return std::max(alignTo(Needed, std::max(Step, Unit)), 2 * Unit);
}

Heap::Heap(Allocator Kind, const Target &Platform)
    : Heap(Kind, llvm::Triple(Platform.Triple)) {
  if (Platform.KernelAlignsForDMA)
    KernelAlign = Platform.KernelLineBytes ? Platform.KernelLineBytes : 128;
}

/// This is the threshold at the start. It rises when a mapped block is freed.
bool Heap::isMapped(uint64_t Request) const {
  return Kind == Allocator::Glibc &&
         leaChunk(Request, wordOf(Platform), glibcAlign(Platform)) >= 128 * KiB;
}

uint64_t Heap::blockSize(uint64_t Request) const {
  const uint64_t Word = wordOf(Platform);
  switch (Kind) {
  case Allocator::Bucket16:
    return bucket16(Request);
  case Allocator::AppleMagazine:
    return magazineClass(Request, Platform);
  case Allocator::AppleXzone:
    return Request <= 32 * KiB ? quarterStep(Request)
                               : alignTo(Request, 16 * KiB);
  case Allocator::Glibc: {
    const uint64_t Chunk = leaChunk(Request, Word, glibcAlign(Platform));
    // A mapped chunk has no neighbour whose first word it could use.
    return isMapped(Request) ? alignTo(Chunk + Word, Page) : Chunk;
  }
  case Allocator::Musl:
    return muslSlot(Request + overhead(Request));
  case Allocator::Jemalloc:
  case Allocator::Mimalloc:
    return Request <= 8 ? 8 : quarterStep(Request);
  case Allocator::Tcmalloc:
    return Request <= 8 ? 8 : tcmallocClass(Request);
  case Allocator::Kmalloc:
    return kmallocClass(Request, KernelAlign);
  case Allocator::Scudo:
    return scudoClass(Request + overhead(Request), Word == 8);
  case Allocator::Newlib:
    return leaChunk(Request, Word, 8);
  case Allocator::NewlibNano:
    return alignTo(std::max<uint64_t>(Request, 1), Word) + overhead(Request);
  case Allocator::Dlmalloc:
    return leaChunk(Request, Word, Platform.isOSEmscripten() ? 8 : 16);
  case Allocator::Windows:
    return windowsBucket(Request + overhead(Request), 2 * Word);
  }
  llvm_unreachable("unknown allocator");
}

uint64_t Heap::overhead(uint64_t Request) const {
  if (isMapped(Request))
    return glibcAlign(Platform);
  switch (Kind) {
  case Allocator::Glibc:
  case Allocator::Newlib:
  case Allocator::Dlmalloc:
    return wordOf(Platform);
  case Allocator::Musl:
    return 4;
  case Allocator::Scudo:
    // Android gives it an alignment of 16 with 32 bits too.
    return 16;
  case Allocator::NewlibNano:
  case Allocator::Windows:
    return 8;
  default:
    return 0;
  }
}

Heap Heap::alignedTo(uint64_t Align) const {
  Heap Result = *this;
  // Up to two words, a plain request serves.
  Result.BlockAlign = Align > 2 * wordOf(Platform) ? Align : 1;
  return Result;
}

uint64_t Heap::footprint(uint64_t Request) const {
  return alignTo(blockSize(Request), BlockAlign);
}

uint64_t Heap::usable(uint64_t Request) const {
  const bool KeepsRequest = Kind == Allocator::Musl ||
                            Kind == Allocator::Scudo ||
                            Kind == Allocator::Windows;
  return KeepsRequest ? Request : blockSize(Request) - overhead(Request);
}

uint64_t Heap::spare(uint64_t Request) const {
  return footprint(Request) - overhead(Request) - Request;
}

uint64_t Heap::excess(uint64_t Request) const {
  const uint64_t Current = footprint(Request);
  // A binary search, since libc++'s algorithms reject the iterators of
  // llvm::seq.
  uint64_t FirstInClass = Request;
  for (uint64_t Step = llvm::bit_floor(Request); Step; Step /= 2)
    if (Step <= FirstInClass && footprint(FirstInClass - Step) >= Current)
      FirstInClass -= Step;
  return FirstInClass ? Request - FirstInClass + 1 : 0;
}

} // namespace padlint
