// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "heap/Heap.h"
#include "support/Sandbox.h"
#include "support/Snippet.h"

namespace padlint {

static Heap heapOf(Allocator Kind, StringRef Target = "x86_64-linux-gnu") {
  return {Kind, llvm::Triple(llvm::Triple::normalize(Target))};
}

TEST(Allocator, ABucketIsSixteenBytesAtLeast) {
  EXPECT_EQ(bucket16(0), 16U);
  EXPECT_EQ(bucket16(16), 16U);
  EXPECT_EQ(bucket16(17), 32U);
}

TEST(Allocator, GlibcAndAppleStepAtDifferentSizes) {
  const Heap Glibc = heapOf(Allocator::Glibc);
  const Heap Apple = heapOf(Allocator::AppleMagazine, "arm64-apple-ios");
  EXPECT_EQ(Glibc.footprint(40), Glibc.footprint(32));
  EXPECT_GT(Apple.footprint(40), Apple.footprint(32));
  EXPECT_EQ(Glibc.spare(32), 8U);
  EXPECT_EQ(Glibc.excess(32), 8U);
  EXPECT_EQ(Apple.excess(16), 0U);
}

TEST(Allocator, ClassesWidenAboveTheSmallSizes) {
  EXPECT_EQ(heapOf(Allocator::AppleXzone, "arm64-apple-ios").usable(136), 160U);
  EXPECT_EQ(heapOf(Allocator::AppleMagazine, "arm64-apple-ios").usable(1025),
            1536U);
  EXPECT_EQ(heapOf(Allocator::Kmalloc).usable(65), 96U);
  EXPECT_EQ(heapOf(Allocator::Musl).footprint(29), 48U);
}

TEST(Allocator, GlibcAlignsToSixteenOnSomeNarrowTargets) {
  for (const StringRef Target : {"powerpc-linux-gnu", "riscv32-linux-gnu",
                                 "x86_64-linux-gnux32", "i686-linux-gnu"})
    EXPECT_EQ(heapOf(Allocator::Glibc, Target).usable(16), 28U) << Target.str();
  EXPECT_EQ(heapOf(Allocator::Glibc, "armv7-linux-gnueabihf").usable(16), 20U);
}

TEST(Allocator, GlibcMapsWholePagesForALargeBlock) {
  EXPECT_EQ(heapOf(Allocator::Glibc).footprint(131'048), 131'056U);
  EXPECT_EQ(heapOf(Allocator::Glibc).footprint(200'000), 200'704U);
  EXPECT_EQ(heapOf(Allocator::Glibc).usable(200'000), 200'688U);
}

TEST(Allocator, BlocksOfAnAlignedTypeAreThatFarApart) {
  EXPECT_EQ(heapOf(Allocator::Glibc).alignedTo(64).footprint(64), 128U);
  EXPECT_EQ(heapOf(Allocator::Jemalloc).alignedTo(64).footprint(64), 64U);
}

TEST(Allocator, EachSystemHasItsOwn) {
  auto CostOn = [](const std::string &Target,
                   std::vector<std::string> Flags = {}) {
    const HeapCost Cost = analyse({"struct s { char c[20]; };",
                                   "main.c",
                                   {Target},
                                   std::move(Flags)})["s"]
                              .Heap;
    return Cost.Allocator + " " + std::to_string(Cost.Footprint);
  };
  EXPECT_EQ(CostOn("aarch64-linux-android"), "scudo 48");
  EXPECT_EQ(CostOn("thumbv7em-none-eabi"), "newlib 24");
  EXPECT_EQ(CostOn("wasm32-unknown-emscripten"), "dlmalloc 24");
  EXPECT_EQ(CostOn("wasm32-wasi"), "dlmalloc 32");
  EXPECT_EQ(CostOn("x86_64-pc-windows-msvc"), "windows 32");
  EXPECT_EQ(CostOn("aarch64-linux-gnu", {"-D__KERNEL__"}), "kmalloc 32");
  EXPECT_EQ(CostOn("aarch64-linux-gnu", {"-D__KERNEL__", "-DCONFIG_ARM64"}),
            "kmalloc 128");
  EXPECT_EQ(CostOn("armv7a-linux-androideabi30"), "scudo 48");
  EXPECT_EQ(CostOn("arm-linux-gnueabi", {"-D__KERNEL__", "-DCONFIG_ARM",
                                         "-DCONFIG_ARM_L1_CACHE_SHIFT=6"}),
            "kmalloc 64");
  EXPECT_EQ(heapOf(Allocator::NewlibNano, "thumbv7em-none-eabi").footprint(20),
            28U);
}

/// Holds \p Kind against the real library, which is preloaded.
static void expectAsMeasured(Allocator Kind, StringRef Library) {
  const Sandbox Box;
  if (Box.run("[ $(uname -sm | tr -d ' ') = Linuxx86_64 ] && /sbin/ldconfig -p "
              "| grep -q " +
              Library)
          .Code)
    GTEST_SKIP() << "needs " << Library.str() << " on x86-64 Linux";
  // Nothing is freed, and nothing printed until the end: a reused block can be
  // larger.
  Box.write("probe.c", R"(
#include <malloc.h>
#include <stdio.h>
static size_t sizes[4097];
int main(void) {
  mallopt(M_TOP_PAD, 64 << 20);
  for (int n = 1; n <= 4096; ++n) sizes[n] = malloc_usable_size(malloc(n));
  for (int n = 1; n <= 4096; ++n) printf("%zu ", sizes[n]);
})");
  std::string Modelled;
  for (uint64_t Request = 1; Request <= 4096; ++Request)
    Modelled += std::to_string(heapOf(Kind).usable(Request)) + " ";
  EXPECT_EQ(Box.output("clang probe.c -o probe && LD_PRELOAD=" + Library +
                       " ./probe"),
            Modelled);
}

TEST(RealAllocator, Glibc) { expectAsMeasured(Allocator::Glibc, "libc.so.6"); }
TEST(RealAllocator, Jemalloc) {
  expectAsMeasured(Allocator::Jemalloc, "libjemalloc.so.2");
}
TEST(RealAllocator, Mimalloc) {
  expectAsMeasured(Allocator::Mimalloc, "libmimalloc.so");
}
TEST(RealAllocator, Tcmalloc) {
  expectAsMeasured(Allocator::Tcmalloc, "libtcmalloc_minimal.so.4");
}

} // namespace padlint
