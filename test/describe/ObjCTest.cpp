// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "generator/Generator.h"
#include "support/Sandbox.h"
#include "support/Snippet.h"

namespace padlint {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

static constexpr const char *RootClass =
    "__attribute__((objc_root_class)) @interface NSObject { Class isa; } "
    "@end\n";

static Snippet objc(const std::string &Code) {
  return {RootClass + Code, "main.m", {"arm64-apple-ios"}, {"-fobjc-arc"}};
}

/// The number \p Skip lines below \p Label in \p Assembly.
static uint64_t numberAfter(StringRef Assembly, const Twine &Label,
                            unsigned Skip = 0) {
  StringRef Rest = Assembly.split(("\n" + Label + ":\n").str()).second;
  EXPECT_FALSE(Rest.empty()) << Label.str();
  for (; Skip > 0; --Skip)
    Rest = Rest.split('\n').second;
  uint64_t Number = 0;
  Rest = Rest.ltrim().split('\t').second;
  EXPECT_FALSE(Rest.consumeInteger(10, Number)) << Label.str();
  return Number;
}

TEST(ObjC, OffsetsAndSizesAreThoseThatClangEmits) {
  for (const StringRef Target :
       {"arm64-apple-ios", "x86_64-apple-macos", "armv7-apple-ios9",
        "arm64_32-apple-watchos"}) {
    GeneratedFile File =
        generateFile(Target.size(), Language::ObjC, llvm::Triple(Target), 30);
    // Clang 19 can emit a stale layout after a late @implementation, which is
    // not modelled.
    if (StringRef(PADLINT_LLVM_MAJOR) == "19")
      std::erase_if(File.Families, [](const Family &Classes) {
        return !Classes.back().Tail.empty();
      });
    ASSERT_FALSE(File.Families.empty());
    const Sandbox Box;
    Box.write("main.m", File.text());
    const std::string Assembly =
        Box.output("clang -w -S -o - main.m --target=" + Target);
    const Analysed Result =
        analyse({File.text(), File.Name, {Target.str()}, File.Flags});
    for (const Entry &E : Result.Linted.Results.Records) {
      if (!E.ObjC || E.Name == "NSObject")
        continue;
      EXPECT_EQ(E.ObjC->DataSize - E.ObjC->Slide,
                numberAfter(Assembly, "__OBJC_CLASS_RO_$_" + E.Name, 2))
          << E.Name;
      for (const Member &M : E.Members)
        if (M.Kind == SlotKind::Field && !M.Name.starts_with('('))
          EXPECT_EQ(
              (M.OffsetBits / ByteBits) - E.ObjC->Slide,
              numberAfter(Assembly, "_OBJC_IVAR_$_" + E.Name + "." + M.Name))
              << M.Name;
    }
  }
}

static constexpr const char *Interfaces =
    "@interface Base : NSObject\n@property int a;\n@end\n"
    "@interface Sub : Base\n@property int b;\n@property id c;\n@property id "
    "d;\n@end\n";

TEST(ObjC, ASubclassInAnotherFileSlides) {
  EXPECT_EQ(analyse(objc(
                std::string(Interfaces) +
                "@implementation Base\n@end\n@implementation Sub\n@end"))["Sub"]
                .Size,
            32U);

  Snippet Split = objc(std::string(Interfaces) + "@implementation Sub\n@end");
  EXPECT_TRUE(analyse(Split)["Sub"].isLowerBound());
  Split.Others["base.m"] =
      RootClass + std::string(Interfaces) + "@implementation Base\n@end";
  const Analysed Joined = analyse(Split);
  EXPECT_THAT(
      Joined.Linted.Results.Records,
      testing::Contains(testing::AllOf(testing::Field(&Entry::Name, "Sub"),
                                       testing::Field(&Entry::Size, 40U))));
}

TEST(ObjC, TheUserCanGiveASuperclassesSize) {
  Snippet Input = objc("@interface View : NSObject\n@end\n@interface Mine : "
                       "View { id a; }\n@end\n@implementation Mine\n@end");
  Input.Config = "superclass-sizes: {View: 404}";
  const Analysed Result = analyse(Input);
  EXPECT_EQ(Result["Mine"].Size, 416U);
  EXPECT_FALSE(Result["Mine"].isLowerBound());
}

TEST(ObjC, PropertiesThatTheCompilerSortsGiveNoFinding) {
  const Analysed Result =
      analyse(objc("@interface P : NSObject\n@property char a;\n@property id "
                   "b;\n@property char c;\n@property int gone;\n@end\n"
                   "@implementation P\n@dynamic gone;\n@end"));
  EXPECT_EQ(Result.offsetsOf("P"), "NSObject@0 _a@8 _c@9 _b@16");
  EXPECT_THAT(Result.findings(), IsEmpty());
}

TEST(ObjC, GNUstepHasItsOwnRoundingAndHeader) {
  const std::string Code =
      RootClass + std::string("@interface P : NSObject { int a, b, c; "
                              "}\n@end\n@implementation P\n@end");
  const Analysed Result = analyse(
      {Code, "main.m", {"x86_64-linux-gnu"}, {"-fobjc-runtime=gnustep-2.0"}});
  EXPECT_EQ(Result["P"].Size, 20U);
  EXPECT_EQ(Result["P"].Heap.Request, 28U);
}

/// Applies the advice, and returns the size that Clang then emits for \p Class.
static uint64_t emittedAfterFix(const std::string &Code, StringRef Class) {
  const Sandbox Box;
  Box.write("main.m", fix(RootClass + Code, "main.m"));
  return alignTo(
      numberAfter(
          Box.output(
              "clang -w -S -o - main.m -fobjc-arc --target=arm64-apple-ios"),
          "__OBJC_CLASS_RO_$_" + Class, 2),
      8);
}

TEST(ObjCAdvice, ReordersIvarsInBraces) {
  const std::string Code = "@interface P : NSObject { char a; id b; char c; id "
                           "d; }\n@end\n@implementation P\n@end";
  EXPECT_THAT(analyse(objc(Code)).findings(),
              ElementsAre("'P' is 40 bytes and fits in 32"));
  EXPECT_EQ(emittedAfterFix(Code, "P"), 32U);
}

TEST(ObjCAdvice, DeclaresBackingIvars) {
  const std::string Code = "typedef struct { float x, y, z; } V;\n@interface P "
                           ": NSObject\n@property int i;\n@property(weak) id "
                           "o;\n@property V v;\n@end\n@implementation P\n@end";
  EXPECT_THAT(analyse(objc(Code)).findings(),
              ElementsAre("'P' is 40 bytes and fits in 32"));
  EXPECT_EQ(emittedAfterFix(Code, "P"), 32U);
}

TEST(ObjCAdvice, MovesAnExtensionsIvarIntoTheImplementation) {
  const std::string Code = "@interface P : NSObject { char a; }\n@property "
                           "char d;\n@end\n@interface P () { __weak id b; "
                           "}\n@end\n@implementation P { char c; }\n@end";
  EXPECT_THAT(analyse(objc(Code)).findings(),
              ElementsAre("'P' is 32 bytes and fits in 24"));
  EXPECT_EQ(emittedAfterFix(Code, "P"), 24U);
}

TEST(ObjCAdvice, LeavesATailForSubclasses) {
  const std::string Code =
      "@interface B : NSObject\n@property int i;\n@property id "
      "o;\n@end\n@implementation B\n@end\n"
      "@interface S : B\n@property int j;\n@end\n@implementation S\n@end";
  EXPECT_THAT(analyse(objc(Code)).findings(),
              ElementsAre(HasSubstr("could leave a tail")));
  EXPECT_EQ(emittedAfterFix(Code, "S"), 24U);
}

} // namespace padlint
