// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Text.h"
#include "generator/Generator.h"
#include <gmock/gmock.h>

namespace padlint {

/// Each text is made of characters whose width is known, and counted as it
/// grows.
TEST(PositionsProperty, FollowTheProtocol) {
  constexpr std::array<std::pair<StringRef, unsigned>, 8> Characters{
      {{"a", 1},
       {"\t", 1},
       {"\xC3\xA9", 1},
       {"\xE4\xB8\xAD", 1},
       {"\xF0\x9F\x99\x82", 2},
       {"\n", 0},
       {"\r", 0},
       {"\r\n", 0}}};
  for (uint64_t Seed = 0; Seed < 200; ++Seed) {
    Dice Random(Seed);
    const bool CountsMark = Random.oneIn(2);
    std::string Text = Random.oneIn(2) ? "\xEF\xBB\xBF" : "";
    TextPosition Here{0, CountsMark && !Text.empty()};
    std::vector<std::pair<unsigned, TextPosition>> Places;
    while (Places.size() < 40) {
      const auto [Bytes, Width] = Characters[Random.below(Characters.size())];
      if (Text.ends_with('\r') && Bytes == "\n")
        continue;
      Text += Bytes;
      Here = Width ? TextPosition{Here.Line, Here.Column + Width}
                   : TextPosition{Here.Line + 1, 0};
      Places.emplace_back(Text.size(), Here);
    }
    PositionFinder Finder(Text, CountsMark);
    for (unsigned Count = 0; Count < 40; ++Count) {
      const auto [Offset, Place] = Places[Random.below(Places.size())];
      ASSERT_EQ(Finder.at(Offset), Place) << "seed " << Seed;
      ASSERT_EQ(Finder.offsetOf(Place), Offset) << "seed " << Seed;
    }
  }
}

TEST(Positions, PastTheEndAreTheEnd) {
  const PositionFinder Finder("ab\r\ncd");
  EXPECT_EQ(Finder.offsetOf(TextPosition{0, 9}), 2U);
  EXPECT_EQ(Finder.offsetOf(TextPosition{9, 0}), 6U);
}

} // namespace padlint
