// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Objective-C as a checkout or a tutorial has it.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

/// All that \p Verb prints for \p Code, which is the only file.
static std::string printedFor(StringRef Verb, const Twine &Code) {
  const Sandbox Box;
  Box.write("a.m", ("#import <UIKit/UIKit.h>\n" + Code).str());
  return Box.run("padlint " + Verb + " a.m 2>&1").Out;
}

TEST(Properties, EnumsGetSmallerTypesByTheBucket) {
  auto AdviceFor = [](StringRef Enumerators) {
    return printedFor("advise",
                      "typedef NS_ENUM(NSInteger, Tone) {" + Enumerators + R"(};
@interface Note : NSObject
@property Tone first, second, third;
@property int length;
@end
@implementation Note
@end)");
  };
  EXPECT_THAT(
      AdviceFor("Low = -1, High"),
      HasSubstr("is 40 bytes and can be 16, which saves 32 on the heap"));
  EXPECT_THAT(AdviceFor("Low = -1, High"), HasSubstr("rawValue becomes Int8"));
  EXPECT_THAT(AdviceFor("Low, High = UIUnknownValue"),
              HasSubstr("advice for 0"));
}

TEST(Properties, ManyFlagsBecomeBits) {
  EXPECT_THAT(printedFor("advise", R"(@interface Style : NSObject
@property BOOL a, b, c, d, e, f, g, h, i;
@end
@implementation Style
@end)"),
              HasSubstr("behind a getter and a setter"));
}

TEST(Properties, AnEnumOnAnUnknownTypeHasNoSize) {
  EXPECT_THAT(printedFor("show", R"(typedef NS_ENUM(VendorCode, Tone) { Low };
@interface Note : NSObject { Tone tone; }
@end
@implementation Note
@end)"),
              HasSubstr("'Note' is at least 8 bytes"));
}

TEST(Properties, AnInterfaceAloneIsLaidOutAsTheCompilerWould) {
  const std::string Printed =
      printedFor("show --explain", R"(@interface Cat : NSObject
@property NSString *name;
@property int age;
@end)");
  EXPECT_THAT(
      Printed,
      HasSubstr("class_getInstanceSize returns 24, and malloc_size 32"));
  EXPECT_THAT(Printed, HasSubstr("'Cat' has no @implementation"));
}

TEST(Properties, GraphicsTypesHaveTheirSizes) {
  EXPECT_THAT(
      printedFor("show", R"(struct pass { char c; simd_float3 a; simd_double4 b;
  simd_float3x3 m; simd_short3 s; GLenum e; MTLSize size; };)"),
      HasSubstr("size   160, align 16"));
}

TEST(Checkout, AClassThatAnIfLeavesOutIsNamed) {
  const std::string Printed = printedFor("check", R"(#if WITH_MAPS
@implementation Map
@end
#endif
#if TARGET_OS_OSX
@implementation Dock
@end
#endif)");
  EXPECT_THAT(Printed, HasSubstr("unknown macro 'WITH_MAPS' leaves out 'Map'"));
  EXPECT_THAT(Printed, HasSubstr("do not compile 'Dock'"));
}

TEST(Checkout, HeadersThatNoCheckoutHasAreNoError) {
  const Sandbox Box;
  Box.write("lib/sum.hh", "typedef long sum_t;");
  Box.write("Feed.m", R"(#import <Foundation/Foundation.h>
#import "App-Swift.h"
#import "Sum.hh"
#import "Pod.h"
@interface Feed : NSObject { sum_t sum; }
@end
@implementation Feed
@end)");
  EXPECT_THAT(Box.run("padlint Feed.m").Err,
              HasSubstr("'Pod.h' file not found"));
  Box.write("Podfile", "");
  EXPECT_EQ(Box.sizes("Feed.m"), "Feed=16");
  Box.output("sed -i 's/Pod.h/Feed+Private.h/' Feed.m");
  EXPECT_EQ(Box.run("padlint Feed.m").Code, 2);
}

TEST(Checkout, UnderAnUnknownSuperclassOnlyWholeBucketsAreCertain) {
  const std::string Code =
      "@interface Row : UIView { BOOL a; id b; BOOL c; }\n@end\n"
      "@implementation Row\n@end";
  const std::string Printed = printedFor("census --count=Row=1000", Code);
  EXPECT_THAT(Printed, HasSubstr("No step saves any"));
  EXPECT_THAT(Printed, HasSubstr("the size of 'UIView' is unknown"));
  EXPECT_THAT(printedFor("check --count=Row=1000", Code),
              HasSubstr("saves at least 0 bytes"));
}

TEST(Checkout, ApplesHeapGivesTheRealBucket) {
  const std::string Printed = printedFor(
      "census "
      "--profile=\"$SOURCE/test/fixtures/readers/AppleHeap/classes.txt\"",
      "@interface Cell : UIView { id _title; }\n@end\n@implementation "
      "Cell\n@end");
  EXPECT_THAT(Printed, testing::ContainsRegex(
                           "54,400 +1,000  Cell\n +6,400 +200    _title"));
}

} // namespace padlint
