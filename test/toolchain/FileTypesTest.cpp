// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/FileTypes.h"
#include <gtest/gtest.h>

namespace padlint {

TEST(FileTypes, AHeaderIsWhateverIsNoSource) {
  for (const StringRef Name : {"a.h", "a.hpp", "a.inc", "a.def", "vector"})
    EXPECT_TRUE(isHeader(Name)) << Name.str();
  for (const StringRef Name : {"a.c", "a.C", "a.cc", "a.mm", "a.cppm", "a.cu"})
    EXPECT_FALSE(isHeader(Name)) << Name.str();
}

} // namespace padlint
