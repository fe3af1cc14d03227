// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Allocator.h"
#include <array>

namespace padlint {

ArrayRef<StringRef> allocatorNames() {
  static constexpr std::array<StringRef, 14> Names = {
      "bucket16", "apple-magazine", "apple-xzone", "glibc",   "musl",
      "jemalloc", "mimalloc",       "tcmalloc",    "kmalloc", "scudo",
      "newlib",   "newlib-nano",    "dlmalloc",    "windows"};
  return Names;
}

StringRef nameOf(Allocator Kind) {
  return allocatorNames()[static_cast<size_t>(Kind)];
}

std::optional<Allocator> parseAllocator(StringRef Name) {
  for (const auto [Index, Known] : llvm::enumerate(allocatorNames()))
    if (Known == Name)
      return static_cast<Allocator>(Index);
  return std::nullopt;
}

} // namespace padlint
