// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/profile/Profile.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

/// Three blocks of 24 bytes are live at the peak, with one of 100. The block of
/// 60 comes later.
static constexpr StringRef Recorded = R"(v 10400 3
X ./app --fast
s 3 app
s 4 main
s 8 /src/a.c
s 4 make
i 1000 1 4 3 5 2 3 14
i 2000 1 2 3 15
t 1 0
t 2 0
a 18 1
a 64 2
a 3c 2
+ 0
+ 0
+ 1
+ 0
- 1
+ 2
- 0
# strings: 4
# ips: 2
)";

/// "count*bytes function:line..." for each stack, or else the error.
static std::string describeProfile(StringRef Path) {
  Expected<Profile> Run = readProfile(Path);
  if (!Run)
    return toString(Run.takeError());
  std::vector<std::string> Parts;
  for (const Profile::Stack &Stack : Run->Stacks) {
    for (const Blocks &Live : Stack.Live)
      Parts.push_back(formatv("{0}*{1}{2}", Live.Count, Live.meanSize(),
                              Live.AreMixed ? "~" : ""));
    for (const uint32_t Index : Run->framesOf(Stack, 8))
      Parts.push_back(formatv("{0}:{1}", Run->Frames[Index].Function,
                              Run->Frames[Index].Line));
  }
  return llvm::join(Parts, " ");
}

static std::string describeProfileText(StringRef Text) {
  const Sandbox Box;
  Box.write("profile", Text);
  return describeProfile(Box.path("profile"));
}

TEST(Profile, KeepsWhatIsLiveAtThePeak) {
  constexpr StringRef Peak = "3*24 make:5 main:20 1*100 main:21";
  EXPECT_EQ(describeProfileText(Recorded), Peak);
  EXPECT_EQ(
      describeProfileText(llvm::join(llvm::split(Recorded, '\n'), "\r\n")),
      Peak);
}

TEST(Profile, ReadsBothCompressionsAndKnowsWhenTheyAreCutShort) {
  const Sandbox Box;
  if (!Box.has("zstd"))
    GTEST_SKIP() << "needs zstd";
  Box.write("plain", Recorded);
  for (const StringRef Packer : {"zstd", "gzip"}) {
    Box.output(Packer + " <plain >packed; head -c 100 packed >part");
    EXPECT_EQ(describeProfile(Box.path("packed")),
              describeProfile(Box.path("plain")));
    EXPECT_THAT(describeProfile(Box.path("part")), HasSubstr("cut short"));
  }
}

TEST(Profile, NoPartOfAFilePassesForTheWhole) {
  for (size_t Length = 0; Length < Recorded.find("# ips"); Length += 7)
    EXPECT_THAT(describeProfileText(Recorded.take_front(Length)),
                testing::ContainsRegex("cut short|damaged|empty|version"));
}

TEST(Profile, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT(describeProfileText("v 20000 9\n"), HasSubstr("version 9"));
  EXPECT_THAT(describeProfileText("v 10400 3\n+ 7\n"), HasSubstr("line 2"));
  EXPECT_THAT(describeProfileText("v 10400 3\nx 1 a\n"), HasSubstr("raw"));
  EXPECT_THAT(describeProfileText("\n# strings: 0\n# ips: 0\n"),
              HasSubstr("linked dynamically"));
  EXPECT_THAT(describeProfileText("int main;"), HasSubstr("not a profile"));
  EXPECT_THAT(describeProfileText("{}"), HasSubstr("not from DHAT"));
  EXPECT_THAT(describeProfileText(R"({"dhatFileVersion": 2, "mo)"),
              HasSubstr("cut short"));
  EXPECT_THAT(describeProfileText(R"({"dhatFileVersion": 7})"),
              HasSubstr("version 7"));
}

} // namespace padlint
