// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "generator/Generator.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

std::string GeneratedRecord::text() const {
  const std::string Text = Head + llvm::join(Fields, " ") + Tail + "\n";
  return llvm::join(llvm::split(Text, '$'), Name);
}

std::string GeneratedFile::text(const Family &Only) const {
  std::string Text = Prelude;
  for (const GeneratedRecord &R : Only)
    Text += R.text();
  return Text;
}

std::string GeneratedFile::text() const {
  std::string Text = Prelude;
  for (const Family &Records : Families)
    for (const GeneratedRecord &R : Records)
      Text += R.text();
  return Text;
}

static constexpr StringRef CommonPrelude = R"(
enum Small { SmallValue = 1 };
enum __attribute__((packed)) Tiny { TinyValue = 300 };
enum __attribute__((aligned(8))) Spaced { SpacedValue };
typedef enum Tiny TinyName;
typedef int Loose __attribute__((aligned(2)));
typedef short Strict __attribute__((aligned(8)));
typedef double LooseDouble __attribute__((aligned(4)));
typedef float Vector2 __attribute__((vector_size(8)));
typedef char Vector32 __attribute__((vector_size(32)));
struct Odd { char c[3]; };
struct Even { short s[4]; };
)";

static constexpr StringRef ClangPrelude = R"(
enum Wide : long long { WideValue };
typedef short Vector3 __attribute__((ext_vector_type(3)));
)";

static constexpr StringRef ClassPrelude = R"(
struct Single { int x; };
struct Other { int y; };
struct Multiple : Single, Other {};
struct Virtual : virtual Single {};
struct Unknown;
typedef int Single::*ToData;
typedef int Unknown::*ToUnknownData;
typedef void (Multiple::*ToMethod)();
typedef void (Virtual::*ToVirtualMethod)();
)";

static constexpr StringRef ObjCPrelude = R"(
typedef struct { float x, y, z; } Triple;
typedef struct { char c[5]; } Five;
__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
)";

namespace {
class Generator {
public:
  Generator(uint64_t Seed, Language Kind, const llvm::Triple &Target,
            bool ForGCC)
      : Random(Seed), Kind(Kind), Target(Target), ForGCC(ForGCC) {}
  GeneratedFile file(unsigned FamilyCount);

private:
  struct Type {
    std::string Name;
    bool CanRepeat = true;
  };

  std::string alignment() {
    return formatv(" __attribute__((aligned({0})))", 1U << Random.below(6));
  }
  Type type();
  std::string bitField(const std::string &Name);
  std::string field(const std::string &Name);
  std::vector<std::string> fields(StringRef Prefix, unsigned Most);
  std::string bases();
  std::string members();
  GeneratedRecord record(std::string Name);
  GeneratedRecord objcClass(std::string Name, std::string &Deferred);

  Dice Random;
  Language Kind;
  const llvm::Triple &Target;
  bool ForGCC;
  bool IsMsStruct = false;
  /// The records of the family so far that can be members, and bases.
  std::vector<std::string> Types;
  std::vector<std::string> Bases;
};
} // namespace

Generator::Type Generator::type() {
  // A Microsoft record can have a size that is no multiple of its alignment,
  // and then no array.
  if (!Types.empty() && Random.oneIn(4))
    return {Types[Random.below(Types.size())],
            !Target.isWindowsMSVCEnvironment()};
  if (!Random.oneIn(4))
    return {Random.pick({"char", "char", "short", "int", "long", "long long",
                         "float", "double", "void *", "_Bool"})};
  if (Random.oneIn(8))
    return {Random.pick({"Strict", "enum Spaced"}), /*CanRepeat=*/false};
  if (Kind == Language::CXX && Random.oneIn(3))
    return {Random.pick({"ToData", "ToUnknownData", "ToMethod",
                         "ToVirtualMethod", "wchar_t", "char16_t"}),
            /*CanRepeat=*/false};
  if (Target.isArch64Bit() && Random.oneIn(12))
    return {"__int128"};
  if (ForGCC && Kind == Language::C && Random.oneIn(4))
    return {Random.pick({"_Atomic(short)", "_Atomic(long long)",
                         "_Atomic(struct Odd)", "_Atomic(struct Even)",
                         "_Atomic(_Complex double)"})};
  if (ForGCC)
    return {Random.pick(
        {IsMsStruct || Target.isOSCygMing() ? "double" : "long double",
         "enum Small", "enum Tiny", "Loose", "LooseDouble", "Vector2",
         "Vector32", "_Complex float", "_Complex double"})};
  // Clang rejects ms_struct with scalars whose size is no power of two.
  if (IsMsStruct || Target.isOSCygMing())
    return {Random.pick({"enum Tiny", "Loose", "LooseDouble", "Vector2",
                         "_Complex float", "_Atomic(short)"})};
  return {
      Random.pick({"long double", "enum Small", "enum Tiny", "enum Wide",
                   "Loose", "LooseDouble", "Vector2", "Vector32", "Vector3",
                   "_Complex float", "_Complex double", "_Atomic(long long)",
                   "_Atomic(short)", "_BitInt(9)", "_BitInt(65)"})};
}

std::string Generator::bitField(const std::string &Name) {
  static constexpr std::array<std::pair<StringRef, unsigned>, 8> Units{
      {{"char", 8},
       {"short", 16},
       {"int", 32},
       {"unsigned", 32},
       {"long", 32},
       {"long long", 64},
       {"Loose", 32},
       {"TinyName", 16}}};
  auto [Unit, Bits] = Units[Random.below(Units.size())];
  if (Target.isArch16Bit() && Bits == 32 && Unit != "long")
    Bits = 16;
  if (Random.oneIn(8))
    return formatv("{0} : {1};", Unit,
                   Random.oneIn(2) ? 0 : Random.below(Bits));
  const bool CanBeWider =
      Kind == Language::CXX && !Target.isOSWindows() && !IsMsStruct;
  unsigned Width =
      1 +
      Random.below(CanBeWider && Random.oneIn(ForGCC ? 100 : 12) ? 140 : Bits);
  // GCC has a rule of its own for these widths.
  if (ForGCC && Random.oneIn(6))
    Width = std::min(Bits, 8U << Random.below(4));
  return formatv("{0} {1} : {2}{3}{4};", Unit, Name, Width,
                 Random.oneIn(15) ? alignment() : "",
                 Random.oneIn(15) ? " __attribute__((packed))" : "");
}

std::string Generator::field(const std::string &Name) {
  if (Random.oneIn(4))
    return bitField(Name);
  const Type Chosen = type();
  std::string Text = Chosen.Name + " " + Name;
  if (Chosen.CanRepeat && Random.oneIn(6))
    Text += formatv("[{0}]", Random.below(5));
  if (Random.oneIn(14))
    Text += alignment();
  if (Random.oneIn(18))
    Text += " __attribute__((packed))";
  if (Kind == Language::CXX && Random.oneIn(4))
    Text.insert(0, Target.isWindowsMSVCEnvironment()
                       ? "[[msvc::no_unique_address]] "
                       : "[[no_unique_address]] ");
  return Text + ";";
}

std::vector<std::string> Generator::fields(StringRef Prefix, unsigned Most) {
  std::vector<std::string> Fields(Random.below(Most + 1));
  for (auto [Index, Text] : llvm::enumerate(Fields))
    Text = field(formatv("{0}{1}", Prefix, Index));
  return Fields;
}

std::string Generator::bases() {
  std::vector<std::string> Chosen;
  for (const std::string &Name : Bases)
    if (Chosen.size() < 3 && Random.oneIn(3))
      Chosen.insert(Random.oneIn(2) ? Chosen.begin() : Chosen.end(),
                    (Random.oneIn(3) ? "virtual " : "") + Name);
  return Chosen.empty() ? "" : " : " + llvm::join(Chosen, ", ");
}

std::string Generator::members() {
  std::string Text;
  if (Random.oneIn(5))
    Text += "virtual void method$(); ";
  if (Random.oneIn(4))
    Text += Random.pick(
        {"$(); ", "$(const $ &); ", "$() = default; ", "private: "});
  return Text;
}

GeneratedRecord Generator::record(std::string Name) {
  const bool IsUnion = Random.oneIn(8);
  const bool IsClass = Kind == Language::CXX && !IsUnion;
  IsMsStruct = Kind == Language::C && Random.oneIn(10);
  GeneratedRecord R{std::move(Name), IsUnion ? "union" : "struct", {}, " };"};
  R.Kind = R.Head;
  const std::string TypeName = R.Kind + " " + R.Name;
  if (IsMsStruct)
    R.Head += " __attribute__((ms_struct))";
  if (Random.oneIn(10))
    R.Head += " __attribute__((packed))";
  if (Random.oneIn(12))
    R.Head += alignment();
  if (IsClass && Target.isWindowsMSVCEnvironment() && Random.oneIn(4))
    R.Head += " __declspec(empty_bases)";
  const std::string Parents = IsClass ? bases() : "";
  // An override in every class that has bases keeps each final overrider
  // unique.
  R.Head += " $" + Parents + " { ";
  if (IsClass && (!Parents.empty() || Random.oneIn(5)))
    R.Head += Parents.empty() ? "virtual void shared(); " : "void shared(); ";
  if (IsClass)
    R.Head += members();
  R.Fields = fields("f", IsClass && Random.oneIn(3) ? 0 : 7);
  if (Random.oneIn(8)) {
    R.Head.insert(0,
                  formatv("#pragma pack(push, {0})\n", 1U << Random.below(5)));
    R.Tail += "\n#pragma pack(pop)";
  }

  if (Kind == Language::C && !IsUnion && Random.oneIn(15)) {
    R.Fields.emplace_back("char count;");
    R.Fields.push_back(Random.pick({"char", "int", "double"}) + " rest[];");
    return R;
  }
  Types.push_back(TypeName);
  if (IsClass)
    Bases.push_back(R.Name);
  return R;
}

GeneratedRecord Generator::objcClass(std::string Name, std::string &Deferred) {
  auto Section = [&](StringRef Prefix) {
    std::string Text = " { " + llvm::join(fields(Prefix, 3), " ") + " }\n";
    for (unsigned Count = Prefix.ends_with("m") ? 0 : Random.below(3);
         Count > 0; --Count)
      Text += formatv("@property(nonatomic) {0} {1}p{2};\n",
                      Random.pick({"char", "short", "int", "double", "id",
                                   "Triple", "Five"}),
                      Prefix, Count);
    return Text + "@end\n";
  };
  GeneratedRecord R{
      Name,
      "@interface $ : " +
          (Bases.empty() ? "NSObject" : Bases[Random.below(Bases.size())]),
      {},
      ""};
  R.Head += Section(Name + "i");
  for (unsigned Count = Random.below(3); Count > 0; --Count)
    R.Head += "@interface $ ()" + Section(Name + "e" + std::to_string(Count));
  (Random.oneIn(4) ? Deferred : R.Head) +=
      "@implementation " + Name + Section(Name + "m");
  Bases.push_back(std::move(Name));
  return R;
}

GeneratedFile Generator::file(unsigned FamilyCount) {
  constexpr unsigned FamilySize = 5;
  GeneratedFile File{"main.c", {"-ffreestanding"}, CommonPrelude.str(), {}};
  if (!ForGCC)
    File.Prelude += ClangPrelude;
  if (Kind == Language::CXX) {
    File.Name = "main.cpp";
    File.Flags.emplace_back("-D_Bool=bool");
    File.Prelude += ClassPrelude;
  } else if (Kind == Language::ObjC) {
    File.Name = "main.m";
    File.Prelude += ObjCPrelude;
  }
  if (Kind != Language::ObjC && Random.oneIn(4))
    File.Flags.push_back(
        Random.pick({"-fshort-enums", "-fpack-struct=2", "-fpack-struct=4"}));

  for (unsigned Number = 0; Number < FamilyCount; ++Number) {
    Types.clear();
    Bases.clear();
    std::string Deferred;
    Family &Records = File.Families.emplace_back();
    for (unsigned Index = 0; Index < FamilySize; ++Index) {
      std::string Name = formatv("R{0}_{1}", Number, Index);
      Records.push_back(Kind == Language::ObjC
                            ? objcClass(std::move(Name), Deferred)
                            : record(std::move(Name)));
    }
    Records.back().Tail += Deferred;
  }
  return File;
}

GeneratedFile generateFile(uint64_t Seed, Language Kind,
                           const llvm::Triple &Target, unsigned FamilyCount,
                           bool ForGCC) {
  return Generator(Seed, Kind, Target, ForGCC).file(FamilyCount);
}

} // namespace padlint
