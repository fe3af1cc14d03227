// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Deletes declarations from complete Objective-C programs, as a missing SDK
/// does, and holds what is left against the whole.

#include "generator/Generator.h"
#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

/// What a header might hold. Each can be deleted alone.
static constexpr std::array<StringRef, 16> Declarations{
    "typedef short KitShort;",
    "typedef enum : long { KitOne } KitMode;",
    "typedef struct { char c[3]; } KitTriple;",
    "typedef struct { KitShort s; double d; } KitPair;",
    "typedef void (^KitBlock)(KitMode);",
    "typedef KitShort KitAlias;",
    "@class KitObject;",
    "enum { KitCount = 5 };",
    "#define KIT_LENGTH 3",
    "#define KIT_FEATURE 1",
    "#define KIT_OFF 0",
    "#define KIT_SINCE(version)",
    "#define KIT_PROPERTY(name) @property double name;",
    "#define KIT_GETTER(name) - (long)name { return 0; }",
    "@protocol KitSized\n@property long extent;\n@end",
    "@interface KitBase : NSObject { char base[25]; }\n@end\n@implementation "
    "KitBase\n@end"};

namespace {

class ClassWriter {
public:
  explicit ClassWriter(Dice &Random) : Random(Random) {}

  std::string writeClass(unsigned Number);

private:
  std::string name() { return "m" + std::to_string(++Names); }
  std::string type() {
    return Random.pick({"char", "short", "int", "double", "id", "KitShort",
                        "KitMode", "KitTriple", "KitPair", "KitBlock",
                        "KitAlias", "KitObject *"});
  }
  std::string perhapsConditional(const std::string &Text);
  std::string ivars();

  Dice &Random;
  unsigned Names = 0;
};

} // namespace

std::string ClassWriter::perhapsConditional(const std::string &Text) {
  if (!Random.oneIn(8))
    return Text + "\n";
  return formatv("{0}\n{1}\n#endif\n",
                 Random.pick({"#if KIT_FEATURE", "#if !KIT_FEATURE",
                              "#ifdef KIT_OFF", "#ifndef KIT_OFF"}),
                 Text);
}

std::string ClassWriter::ivars() {
  std::string Text = "{\n";
  while (!Random.oneIn(2)) {
    const std::string Type = type();
    const std::string Name = name();
    const std::string Bound =
        Random.oneIn(5)
            ? Random.pick({"[KitCount]", "[KIT_LENGTH]", "[sizeof(KitPair)]"})
            : "";
    Text += perhapsConditional(
        Random.oneIn(8) ? "KitShort " + Name + " : 5;"
                        : formatv("{0} {1}{2};", Type, Name, Bound).str());
  }
  return Text + "}\n";
}

std::string ClassWriter::writeClass(unsigned Number) {
  std::string Superclass = Random.pick({"NSObject", "NSObject", "KitBase"});
  if (Number && Random.oneIn(2))
    Superclass = "C" + std::to_string(Random.below(Number));
  const bool IsSized = Random.oneIn(4) && Superclass == "NSObject";
  std::string Members = ivars();
  std::string Code = ivars() + (IsSized ? "@synthesize extent;\n" : "");
  while (!Random.oneIn(3)) {
    const std::string Name = name();
    if (Random.oneIn(6)) {
      Members += "KIT_PROPERTY(" + Name + ")\n";
    } else if (Random.oneIn(5)) {
      Members += "@property(readonly) long " + Name + ";\n";
      Code += perhapsConditional(Random.oneIn(2)
                                     ? "KIT_GETTER(" + Name + ")"
                                     : "- (long)" + Name + " { return 0; }");
    } else {
      const std::string Type = type();
      Members +=
          perhapsConditional(formatv("@property {0} {1}{2};", Type, Name,
                                     Random.oneIn(4) ? " KIT_SINCE(9)" : ""));
    }
  }
  const std::string Extension = ivars();
  return formatv("@interface C{0} : {1}{2}\n{3}@end\n@interface C{0} "
                 "()\n{4}@end\n@implementation C{0}\n{5}@end\n",
                 Number, Superclass, IsSized ? " <KitSized>" : "", Members,
                 Extension, Code);
}

TEST(DeletionProperty, AClassIsRightOrALowerBoundOrSkipped) {
  constexpr unsigned ClassCount = 8;
  std::map<StringRef, unsigned> Outcomes;
  for (unsigned Seed = 0; Seed < 60; ++Seed) {
    Dice Random(Seed);
    ClassWriter Writer(Random);
    std::string Whole = "#import <Kit/Kit.h>\n";
    std::string Part = Whole;
    for (const StringRef Declaration : Declarations) {
      Whole += Declaration.str() + "\n";
      if (!Random.oneIn(5))
        Part += Declaration.str() + "\n";
    }
    std::string Classes;
    for (unsigned Number = 0; Number < ClassCount; ++Number)
      Classes += Writer.writeClass(Number);

    const Analysed Truth = analyse({Whole + Classes, "a.m", {}});
    const Analysed Result = analyseBroken({Part + Classes, "a.m", {}});
    for (unsigned Number = 0; Number < ClassCount; ++Number) {
      const std::string Name = "C" + std::to_string(Number);
      SCOPED_TRACE(formatv("{0} of\n{1}{2}", Name, Part, Classes).str());
      ASSERT_FALSE(Truth[Name].isLowerBound());
      if (!Result.has(Name)) {
        ASSERT_THAT(Result.errors(), testing::Contains(testing::HasSubstr(
                                         "'" + Name + "' is skipped")));
        ++Outcomes["skipped"];
      } else if (Result[Name].isLowerBound()) {
        ASSERT_LE(Result[Name].Size, Truth[Name].Size);
        ++Outcomes["bound"];
      } else {
        ASSERT_EQ(Result.offsetsOf(Name), Truth.offsetsOf(Name));
        ASSERT_EQ(Result[Name].Size, Truth[Name].Size);
        ++Outcomes["exact"];
      }
    }
  }
  EXPECT_GT(Outcomes["exact"], 100U);
  EXPECT_GT(Outcomes["bound"], 100U);
  EXPECT_LT(Outcomes["skipped"], 10U);
}

} // namespace padlint
