// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/Profile.h"

#include "model/Report.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

static std::string profileFixture(StringRef Name) {
  return Sandbox().read(
      (PADLINT_SOURCE_DIR "/test/fixtures/readers/" + Name).str());
}

/// "count*bytes function:line..." for each stack or class, and then the codes
/// of the blind spots; or else the error.
static std::string describeProfile(StringRef Path) {
  Expected<Profile> Run = readProfile(Path);
  if (!Run)
    return toString(Run.takeError());
  std::vector<std::string> Parts;
  auto Add = [&](const Blocks &Live) {
    Parts.push_back(formatv("{0}*{1}{2}", Live.Count, Live.meanSize(),
                            Live.AreMixed ? "~" : ""));
  };
  for (const Profile::Stack &Stack : Run->Stacks) {
    llvm::for_each(Stack.Live, Add);
    for (const uint32_t Index : Run->framesOf(Stack, 8))
      Parts.push_back(formatv("{0}:{1}", Run->Frames[Index].Function,
                              Run->Frames[Index].Line));
  }
  for (const auto &[Name, Live, Ivar] : Run->Classes) {
    Add(Live);
    Parts.push_back(Ivar.empty() ? Name : llvm::join_items("->", Name, Ivar));
  }
  if (Run->Heap)
    Parts.push_back(nameOf(*Run->Heap).str());
  for (const Reason &BlindSpot : Run->BlindSpots)
    Parts.push_back(nameOf(BlindSpot.Is).str());
  return llvm::join(Parts, " ");
}

static std::string describeProfileText(const Twine &Text) {
  const Sandbox Box;
  Box.write("profile", Text.str());
  return describeProfile(Box.path("profile"));
}

static const std::string HeaptrackPeak = "3*24 make:5 main:20 1*100 main:21";

TEST(Profile, ReadsEachFormatAsUsersSaveIt) {
  for (const auto &[File, Expected] : std::map<StringRef, std::string>{
           {"Heaptrack/peak.txt", HeaptrackPeak},
           {"DHAT/peak.json", R"(3*24 make:5 main:20 1*100 {lambda("]")}:21)"},
           // Its 1,437 samples stand for 1 in 1,366 of the blocks.
           {"Jemalloc/sampled.heap",
            "1962703*48 jemalloc profile-lacks-binary"},
           {"Gperftools/exact.heap",
            "500*40 3*33~ tcmalloc profile-lacks-binary"},
           {"AppleHeap/classes.txt",
            "1000*48 Cell 200*32 Cell->_title 100*144 std::pair<int, long> "
            "(Storage) apple-magazine"},
           {"Instruments/statistics.xml", "1000*48 Cell 20*32 Box<int>"}}) {
    const std::string Text = profileFixture(File);
    EXPECT_EQ(describeProfileText(Text), Expected);
    EXPECT_EQ(describeProfileText(ByteOrderMark +
                                  llvm::join(llvm::split(Text, '\n'), "\r\n")),
              Expected);
  }
}

TEST(Profile, ReadsBothCompressionsAndKnowsWhenTheyAreCutShort) {
  const Sandbox Box;
  if (!Box.has("zstd"))
    GTEST_SKIP() << "needs zstd";
  Box.write("plain", profileFixture("Heaptrack/peak.txt"));
  for (const StringRef Packer : {"zstd", "gzip"}) {
    Box.output(Packer + " <plain >packed; head -c -12 packed >part");
    EXPECT_EQ(describeProfile(Box.path("packed")), HeaptrackPeak);
    EXPECT_THAT(describeProfile(Box.path("part")),
                testing::ContainsRegex("cut.short"));
  }
}

TEST(Profile, NoPartOfAFilePassesForTheWhole) {
  const std::string Whole = profileFixture("Heaptrack/peak.txt");
  for (size_t Length = 0; Length < Whole.find("# ips"); Length += 7)
    EXPECT_THAT(describeProfileText(Whole.substr(0, Length)),
                testing::ContainsRegex("cut.short|ends-early|empty|version"));
  for (const StringRef File :
       {"DHAT/peak.json", "Jemalloc/sampled.heap", "Gperftools/exact.heap",
        "Instruments/statistics.xml"})
    EXPECT_THAT(describeProfileText(profileFixture(File).substr(0, 125)),
                testing::ContainsRegex("cut short|damaged"));
}

TEST(Profile, GoesOnWhereHeaptrackDoes) {
  const std::string Whole = profileFixture("Heaptrack/peak.txt");
  auto With = [&](StringRef Old, StringRef New) {
    return describeProfileText(llvm::join(llvm::split(Whole, Old), New));
  };
  EXPECT_EQ(With("--fast", "'two\nlines'\nQ 1"), HeaptrackPeak);
  EXPECT_EQ(With("- 0", "+ 7"), HeaptrackPeak + " profile-lines-skipped");
  EXPECT_EQ(With("X ./app --fast", "A"), HeaptrackPeak + " profile-attached");
  EXPECT_EQ(With("c 1\n", ""), HeaptrackPeak + " profile-ends-early");
}

TEST(Profile, NamesWhatIsWrongWithAFile) {
  for (const auto &[Text, Complaint] : std::map<StringRef, std::string>{
           {"v 20000 9\n", "version 9"},
           {"v 10400 3\nx 1 a\n", "raw"},
           {"\n# strings: 0\n# ips: 0\n", "linked dynamically"},
           {"int main;", "not a profile"},
           {"{}", "not from DHAT"},
           {R"({"dhatFileVersion": 7})", "version 7"},
           {"heap_v2/1\n@ main\n", "line 2"},
           {"heap profile: 1: 8 [1: 8] @ growth\n",
            "does not say what is live"},
           {"All zones: 3 nodes malloced\n", "no table"}})
    EXPECT_THAT(describeProfileText(Text), HasSubstr(Complaint));
}

} // namespace padlint
