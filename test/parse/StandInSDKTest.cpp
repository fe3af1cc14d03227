// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::ElementsAre;
using testing::HasSubstr;

static Analysed
analyseWithoutSDK(StringRef Code,
                  std::map<std::string, std::string> Others = {}) {
  return analyseBroken({Code.str(), "Person.m", {}, {}, std::move(Others)});
}

TEST(StandInSDK, AFoundationProgramJustWorks) {
  const Analysed Result = analyseWithoutSDK(R"(
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import <malloc/malloc.h>
typedef NS_ENUM(NSInteger, Mood) { Happy };
@interface Person : NSObject <NSCopying>
@property(nonatomic, copy) NSArray<NSURL *> *links;
@property(nonatomic, weak) id<Unheard> delegate;
@property(nonatomic) BOOL awake;
@property(nonatomic) CGRect frame;
@property(nonatomic) Mood mood;
@end
@implementation Person
- (void)log { NSLog(@"%zu", malloc_size((__bridge void *)self)); }
@end
)");
  EXPECT_THAT(Result.errors(), ElementsAre());
  EXPECT_EQ(Result.offsetsOf("Person"),
            "NSObject@0 _awake@8 _links@16 _delegate@24 _mood@32 _frame@40");
  EXPECT_FALSE(Result["Person"].isLowerBound());
  EXPECT_THAT(Result.Source.Notices,
              ElementsAre(HasSubstr("assumed arm64 iOS with ARC")));
}

TEST(StandInSDK, AnUnknownSuperclassGivesALowerBound) {
  const Analysed Result =
      analyseWithoutSDK("@import UIKit;\n@interface V : UIView\n@property "
                        "UIColor *tint;\n@end\n@implementation V\n@end");
  EXPECT_EQ(Result["V"].Size, 16U);
  EXPECT_EQ(Result["V"].ObjC.value_or(ObjCResult()).Unseen, "UIView");
}

TEST(StandInSDK, NeverGuessesATypeThatIsUsedByValue) {
  const Analysed Result = analyseWithoutSDK(R"(
#import <Kit/Kit.h>
@interface Stored : NSObject
@property KitValue value;
@end
@implementation Stored
@end
@interface Computed : NSObject
@property(readonly) KitValue value;
- (void)take:(KitValue)value;
@end
@implementation Computed
- (KitValue)value { return 0; }
@end
)");
  EXPECT_THAT(Result.errors(),
              ElementsAre(HasSubstr(
                  "'Stored' is skipped: unknown type name 'KitValue'")));
  EXPECT_FALSE(Result.has("Stored"));
  EXPECT_EQ(Result["Computed"].Size, 8U);
}

TEST(StandInSDK, FindsTheProjectsHeadersByName) {
  const Analysed Result = analyseWithoutSDK(
      "#import <Lib/Base.h>\n@interface Sub : Base { char c; "
      "}\n@end\n@implementation Sub\n@end",
      {{"deep/down/Base.h", "#import <UIKit/UIKit.h>\n@interface Base : "
                            "NSObject { long l; }\n@end"}});
  EXPECT_EQ(Result.offsetsOf("Sub"), "Base@0 c@16");
  EXPECT_EQ(Result["Base"].Where.File, "deep/down/Base.h");
}

TEST(StandInSDK, CodeThatTestsForTheSDKFindsIt) {
  const Analysed Result = analyseWithoutSDK(R"(
#import "objc/runtime.h"
@interface P : NSObject {
#if __has_include(<UIKit/UIKit.h>) && defined(__IPHONE_13_4) && OS_OBJECT_USE_OBJC
  NSMutableDictionary<NSString *, id> *_d;
#endif
}
@property(readonly) NSDictionary<NSString *, id> *d;
@end
@implementation P
@end
)");
  EXPECT_THAT(Result.errors(), ElementsAre());
  EXPECT_EQ(Result["P"].Members.back().TypeName,
            "NSMutableDictionary<NSString *,id> *");
}

TEST(StandInSDK, AnUnknownMacroHidesNoClassAndFakesNoSize) {
  const Analysed Result = analyseWithoutSDK(R"(
#import <Lib/Lib.h>
struct wire { char c; int i; } LIB_PACKED;
@interface A : NSObject
LIB_PROPERTY(int, x);
@end
@implementation A
LIB_METHOD(go) { return; }
LIB_EXPORT(y)
@end
@interface B : NSObject
@property double d;
@end
@implementation B
@end
)");
  EXPECT_THAT(Result.errors(),
              ElementsAre(HasSubstr("LIB_PACKED"), HasSubstr("LIB_PROPERTY")));
  EXPECT_EQ(Result["B"].Size, 16U);
}

TEST(StandInSDK, AClassWithoutItsInterfaceIsSkipped) {
  const Analysed Result =
      analyseWithoutSDK("#import \"Lost.h\"\n@interface Lost () { int i; "
                        "}\n@end\n@implementation Lost\n@end");
  EXPECT_FALSE(Result.has("Lost"));
  EXPECT_THAT(Result.errors(),
              ElementsAre(HasSubstr("'Lost.h' file not found"),
                          HasSubstr("its @interface was not found")));
}

} // namespace padlint
