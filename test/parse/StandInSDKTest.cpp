// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Wording.h"
#include "support/Sandbox.h"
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

static std::vector<std::string> omissionsOf(const Entry &E) {
  std::vector<std::string> Texts;
  llvm::transform(E.Omissions, std::back_inserter(Texts), spell);
  return Texts;
}

/// Such as "24" or "at least 16", for a class `A` with \p Members.
static std::string sizeOfClass(const std::string &Members,
                               const std::string &Code = "",
                               const std::string &Before = "") {
  const Analysed Result = analyseWithoutSDK(
      "#import <Kit/Kit.h>\n" + Before + "\n@interface A : NSObject\n" +
      Members + "\n@end\n@implementation A\n" + Code + "\n@end\n");
  EXPECT_THAT(Result.errors(), ElementsAre());
  return Result["A"].qualifier().str() + std::to_string(Result["A"].Size);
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
  EXPECT_THAT(Result.errors(), ElementsAre());
  EXPECT_THAT(omissionsOf(Result["Stored"]),
              ElementsAre(HasSubstr("unknown type 'KitValue'; declare that")));
  EXPECT_FALSE(Result["Computed"].isLowerBound());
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
  EXPECT_THAT(Result.errors(), ElementsAre(HasSubstr("LIB_PACKED")));
  EXPECT_THAT(omissionsOf(Result["A"]), ElementsAre(HasSubstr("LIB_PROPERTY")));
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

TEST(StandInSDK, AnUnknownTypeLeavesOutOnlyItsOwnIvar) {
  EXPECT_EQ(
      sizeOfClass(
          "@end\n@interface A () { double d; KitFormat f; char name[200]; }"),
      "at least 216");
  EXPECT_EQ(sizeOfClass("{ char bytes[64 - sizeof(Wrapped)]; }", "",
                        "typedef struct { KitFormat f; } Wrapped;"),
            "at least 8");
}

TEST(StandInSDK, WhatIsAPointerAnywayCostsNothing) {
  EXPECT_EQ(sizeOfClass("@property(copy) Done done;", "",
                        "typedef void (^Done)(KitState, KitFormat format);"),
            "16");
  EXPECT_EQ(sizeOfClass("@property(copy) KitBlock done;"), "16");
  EXPECT_EQ(sizeOfClass("@property long n KIT_SINCE(3, 0);", "", "KIT_SEALED"),
            "16");
}

TEST(StandInSDK, KnowsThePropertiesOfTheRootAndOfOperations) {
  EXPECT_EQ(sizeOfClass("@property(copy) NSString *description;"), "8");
  EXPECT_EQ(sizeOfClass("{ BOOL _shown; }", "@synthesize shown = _shown;"),
            "16");
  EXPECT_EQ(sizeOfClass("", "@synthesize shown = _shown;"), "at least 8");
  EXPECT_EQ(
      analyseWithoutSDK("@interface Job : NSOperation\n@end\n@implementation "
                        "Job\n@synthesize finished = _done;\n@end")
          .offsetsOf("Job"),
      "NSOperation@0 _done@8");
}

TEST(StandInSDK, AnUnknownMacroThatDecidesAnIvarGivesALowerBound) {
  const std::string Long = "\n@property long n;\n#endif";
  EXPECT_EQ(sizeOfClass("#if KIT_FEATURE" + Long), "at least 8");
  EXPECT_EQ(sizeOfClass("#ifndef KIT_FEATURE" + Long), "at least 8");
  EXPECT_EQ(sizeOfClass(
                "#if OWN" + Long, "",
                "#if KIT_FEATURE\n#define OWN 1\n#else\n#define OWN 0\n#endif"),
            "at least 8");
  EXPECT_EQ(sizeOfClass("{ Real r[4]; }", "",
                        "#if KIT_WIDE\ntypedef double Real;\n#else\ntypedef "
                        "float Real;\n#endif"),
            "at least 8");
  EXPECT_EQ(sizeOfClass("@property(readonly) long n;",
                        "#if KIT_FEATURE\n- (long)n { return 1; }\n#endif"),
            "at least 8");
  EXPECT_EQ(sizeOfClass("@end\n#if KIT_FEATURE\n@interface A () { int i; "
                        "}\n@end\n#endif\n@interface A (More)"),
            "at least 8");
}

TEST(StandInSDK, AMacroThatIsKnownOrDecidesNoIvarLeavesTheSizeExact) {
  const std::string Long = "\n@property long n;\n#endif";
  EXPECT_EQ(sizeOfClass("#if TARGET_CPU_ARM64 && NS_BLOCKS_AVAILABLE" + Long),
            "16");
  EXPECT_EQ(sizeOfClass("#if DEBUG" + Long), "8");
  EXPECT_EQ(sizeOfClass("#if TARGET_OS_TV && KIT_FEATURE" + Long), "8");
  EXPECT_EQ(
      sizeOfClass("#if OWN" + Long, "", "#ifndef OWN\n#define OWN 1\n#endif"),
      "16");
  EXPECT_EQ(
      sizeOfClass("#if KIT_FEATURE\n- (void)go;\n#endif",
                  "- (void)run {\n#if KIT_FEATURE\n[self go];\n#endif\n}"),
      "8");
}

TEST(StandInSDK, ErrorsInMethodsAndQuotedSystemHeadersCostNothing) {
  EXPECT_EQ(sizeOfClass("", "- (void)run { FETCH(4) }",
                        "#import \"TargetConditionals.h\"\n#define FETCH(n) "
                        "struct c { char b[n]; }; kit(self);"),
            "8");
}

TEST(StandInSDK, AMacroThatIsGivenAPropertyMayImplementIt) {
  EXPECT_EQ(sizeOfClass("@property long n;", "KIT_LOCKED(n)"), "at least 8");
  EXPECT_EQ(sizeOfClass("@property long n;", "KIT_EXPORT(other)"), "16");
}

TEST(StandInSDK, CppObjectsAmongIvarsKeepTheirOrderOfConstruction) {
  auto OrderWith = [](const std::string &Destructor) {
    return analyseBroken(
               {"#import <Kit/Kit.h>\nstruct Small { char c; " + Destructor +
                    "};\n#include <vector>\n"
                    "@interface A : NSObject\n@end\n@implementation A { Small "
                    "a; std::vector<int> v; Small b; }\n@end",
                "A.mm",
                {}})
        .orderOf("A");
  };
  EXPECT_NE(OrderWith(""), "");
  EXPECT_EQ(OrderWith("~Small();"), "");
}

TEST(StandInSDK, StandardTypesHaveTheSizesOfARealLibcxx) {
  const Sandbox Box;
  const std::string Headers = "/usr/lib/llvm-19/include/c++/v1";
  if (Box.run("test -d " + Headers).Code)
    GTEST_SKIP() << "needs libc++";
  // The types that hold a lock differ with the C library.
  constexpr StringRef Types =
      "any;array<short, 3>;atomic<bool>;atomic<long>;bitset<65>;"
      "chrono::steady_clock::time_point;deque<int>;exception_ptr;"
      "forward_list<int>;function<void()>;list<int>;map<int, int>;"
      "multiset<int>;once_flag;optional<short>;pair<char, double>;"
      "priority_queue<int>;queue<int>;set<int, std::greater<int>>;"
      "shared_ptr<int>;string;string_view;thread::id;tuple<char, long, char>;"
      "unique_ptr<int>;unique_ptr<int, void (*)(int *)>;"
      "unordered_map<int, "
      "int>;vector<bool>;vector<int>::iterator;weak_ptr<int>";
  std::string Code;
  for (const StringRef Header :
       llvm::split("any array atomic bitset chrono deque forward_list "
                   "functional list map memory mutex optional queue set string "
                   "thread tuple unordered_map vector",
                   ' '))
    Code += ("#include <" + Header + ">\n").str();
  unsigned Count = 0;
  for (const StringRef Type : llvm::split(Types, ';'))
    Code += formatv("struct S{0} {{ char c; std::{1} m; };\n", Count++, Type);
  Box.write("a.cpp", Code);
  const std::string Real = Box.sizes(
      "a.cpp -- --target=x86_64-linux-gnu -std=c++17 -nostdinc++ -isystem " +
      Headers);
  EXPECT_EQ(StringRef(Real).count('='), Count);
  EXPECT_EQ(Box.sizes("a.cpp -- --target=x86_64-apple-macos12 -std=c++17"),
            Real);
}

TEST(StandInSDK, AFolderOfObjectiveCTakesItsCFilesAlong) {
  const Sandbox Box;
  Box.write("a.m", "");
  Box.write("b.m", "");
  Box.write("c.c",
            "#include <CoreGraphics/CGBase.h>\nstruct box { CGRect r; };");
  EXPECT_EQ(Box.sizes("."), "box=32");
}

TEST(StandInSDK, AnotherClassNeverBlocksPrivateIvars) {
  const Sandbox Box;
  Box.write("Part.h",
            "#import <Kit/Kit.h>\n@interface Part : NSObject\n@end\n");
  Box.write("Part.m",
            "#import \"Part.h\"\n@implementation Part { BOOL a; double b; BOOL "
            "c; }\n@end\n@implementation Lost\n@end\n");
  const Outcome Fixed = Box.run("padlint fix --allow-errors .");
  EXPECT_THAT(Fixed.Out, HasSubstr("reordered 'Part': 32 -> 24"));
  EXPECT_THAT(Fixed.Err, testing::Not(HasSubstr("ABI")));
}

TEST(StandInSDK, UnderAnUnseenSuperclassTheHeapIsUnknown) {
  const Sandbox Box;
  Box.write("a.m",
            "@import UIKit;\n@interface V : UIView\n@end\n@implementation V { "
            "BOOL a; double b; BOOL c; double d; }\n@end\n");
  EXPECT_THAT(Box.run("padlint a.m").Out, HasSubstr("heap saving is unknown"));
  EXPECT_THAT(Box.output("padlint show a.m"), HasSubstr("heap   unknown"));
  EXPECT_EQ(Box.run("padlint --heap-only a.m").Code, 0);
}

} // namespace padlint
