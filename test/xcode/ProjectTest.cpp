// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"
#include "xcode/BuildSettings.h"

namespace padlint {

using testing::HasSubstr;

namespace {

class XcodeProject : public testing::Test {
protected:
  XcodeProject() {
    Box.output(
        "mkdir -p App.xcodeproj && cd \"$SOURCE\"/test/fixtures/readers && "
        "cp PropertyList/* \"$OLDPWD\"/App.xcodeproj && cp BuildSettings/* "
        "\"$OLDPWD\"");
    // Each has the pointer to its class, and WIDTH * OWN bytes.
    for (const StringRef File :
         {"café old/Listed", "New/Deep/Synced", "New/Moved", "Unused"})
      Box.write((File + ".m").str(),
                formatv("#import <Foundation/Foundation.h>\n"
                        "@interface {0} : NSObject {{ char bytes[KIT * WIDTH * "
                        "OWN]; }\n@end\n"
                        "@implementation {0}\n@end\n",
                        File.substr(File.rfind('/') + 1))
                    .str());
    Box.write("Tool.pch",
              "#ifndef ON_MAC\n#error the condition failed\n#endif\n");
  }

  Sandbox Box;
};

} // namespace

TEST_F(XcodeProject, GivesEachTargetItsFilesAndFlags) {
  EXPECT_EQ(Box.sizes(), "Synced=136 Moved=72 Listed=200");
  EXPECT_THAT(Box.output("padlint show --record=Synced"),
              HasSubstr("arm64-apple-ios13"));
  EXPECT_THAT(Box.output("padlint show --record=Moved"),
              HasSubstr("arm64-apple-macos"));
  EXPECT_THAT(Box.run("padlint").Err,
              HasSubstr("App.xcodeproj in the configuration Release, with the "
                        "targets App, Tool"));
}

TEST_F(XcodeProject, OptionsChooseATargetAndAConfiguration) {
  EXPECT_EQ(Box.sizes("--xcode-target=App --xcode-configuration=Debug"),
            "Synced=40 Listed=56");
  EXPECT_THAT(Box.complaint("padlint --xcode-target=Ap"),
              HasSubstr("did you mean 'App'"));
  EXPECT_THAT(Box.complaint("padlint --xcode-configuration=Relese"),
              HasSubstr("'Release'"));
}

TEST_F(XcodeProject, IsFoundThroughAWorkspaceAndFromAbove) {
  Box.write("All.xcworkspace/contents.xcworkspacedata", R"(<Workspace>
<Group location = "group:ios"><FileRef location = "group:App.xcodeproj"></FileRef></Group>
<FileRef location = "group:Pods/Pods.xcodeproj"></FileRef></Workspace>)");
  Box.output("mkdir ios && mv App.* New caf* *.xcconfig *.pch ios");
  EXPECT_EQ(Box.sizes("--xcode-target=Tool"), "Moved=72");
  Box.output("rm -r All.xcworkspace");
  EXPECT_EQ(Box.sizes("--xcode-target=Tool"), "Moved=72");
}

TEST_F(XcodeProject, TheBuildPhaseWarnsWithFullPaths) {
  Box.write("New/Moved.m", Wasteful);
  EXPECT_THAT(
      Box.output(
          "SRCROOT=$PWD PROJECT_FILE_PATH=$PWD/App.xcodeproj TARGET_NAME=Tool "
          "CONFIGURATION=Release \"$SOURCE/docs/recipes/xcode-phase.sh\""),
      HasSubstr(Box.path("New/Moved.m") + ":1:8: warning: 'sample'"));
}

TEST_F(XcodeProject, DamageIsNamedWithItsLine) {
  EXPECT_THAT(Box.complaint("echo 'no setting' >Local.xcconfig; padlint"),
              HasSubstr("Local.xcconfig:1: Xcode's file is damaged"));
  EXPECT_THAT(Box.complaint("sed -i '5i<<<<<<< HEAD' App.xcodeproj/*; padlint"),
              HasSubstr("project.pbxproj:5: Xcode's file is damaged: it has a "
                        "merge conflict"));
}

TEST_F(XcodeProject, AFolderOfObjectiveCNeedsNone) {
  Box.output("rm -r App.xcodeproj New caf*");
  EXPECT_EQ(Box.sizes("-- -DKIT=1 -DWIDTH=1 -DOWN=8"), "Unused=16");
}

TEST(BuildSettings, VariablesThatFeedEachOtherStaySmall) {
  BuildSettings Values;
  Values.assign("RING", "a $(OTHER)");
  Values.assign("OTHER", "b $(RING)");
  EXPECT_EQ(Values.value("RING"), "a b");
  Values.assign("V0", "x");
  for (int Level = 1; Level < 60; ++Level)
    Values.assign(formatv("V{0}", Level).str(),
                  formatv("$(V{0})$(V{0})", Level - 1).str());
  EXPECT_LT(Values.value("V59").size(), 1U << 20);
}

} // namespace padlint
