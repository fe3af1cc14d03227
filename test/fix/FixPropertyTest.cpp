// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Generated programs print the same before and after `padlint fix`.

#include "generator/Generator.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

namespace {
class ProgramWriter {
public:
  ProgramWriter(uint64_t Seed, bool IsCXX) : Random(Seed), IsCXX(IsCXX) {}
  std::string write();

private:
  struct Member {
    std::string Name;
    /// An index into Records, for a nested record.
    std::optional<size_t> Nested;
    unsigned Length = 0;
  };

  void addRecord();
  std::string value(const Member &M, bool Elides);
  std::string list(size_t Record, bool IsElided);
  void print(size_t Record, const std::string &Object);

  Dice Random;
  bool IsCXX;
  bool CallsCounter = false;
  std::vector<std::vector<Member>> Records;
  std::string Types;
  std::string Body;
};
} // namespace

void ProgramWriter::addRecord() {
  std::vector<Member> Members(3 + Random.below(4));
  Types += formatv("struct r{0} {{\n", Records.size());
  bool CanJoin = false;
  for (auto [Index, M] : llvm::enumerate(Members)) {
    M.Name = formatv("f{0}", Index);
    if (Index && Records.size() % 4 && Random.oneIn(5))
      M.Nested = Records.size() - 1;
    M.Length = !M.Nested && Random.oneIn(5) ? 2 + Random.below(2) : 0;
    const std::string Declarator =
        M.Name + (M.Length ? formatv("[{0}]", M.Length).str() : "");
    if (CanJoin && !M.Nested && Random.oneIn(3))
      Types.replace(Types.size() - 2, 2, ", " + Declarator + ";\n");
    else
      Types += formatv(
          "  {0} {1};{2}\n",
          M.Nested ? "struct r" + std::to_string(*M.Nested)
                   : Random.pick({"char", "short", "int", "long", "long long"}),
          Declarator, Random.oneIn(4) ? " // note" : "");
    CanJoin = !M.Nested && StringRef(Types).ends_with(";\n");
  }
  Types += "};\n";
  Records.push_back(std::move(Members));
}

std::string ProgramWriter::value(const Member &M, bool Elides) {
  if (M.Nested)
    return Elides ? list(*M.Nested, /*IsElided=*/true)
                  : "{" + list(*M.Nested, /*IsElided=*/false) + "}";
  std::vector<std::string> Numbers(std::max(M.Length, 1U));
  for (std::string &Number : Numbers)
    Number = CallsCounter && Random.oneIn(6)
                 ? "next()"
                 : std::to_string(1 + Random.below(99));
  return M.Length && !Elides ? "{" + llvm::join(Numbers, ", ") + "}"
                             : llvm::join(Numbers, ", ");
}

std::string ProgramWriter::list(size_t Record, bool IsElided) {
  ArrayRef<Member> Members = Records[Record];
  const bool Designates = !IsElided && Random.oneIn(4);
  if (!IsElided && Random.oneIn(3))
    Members = Members.take_front(1 + Random.below(Members.size()));
  std::vector<std::string> Values;
  for (const Member &M : Members) {
    const bool IsNamed = Designates && (IsCXX || !Random.oneIn(3));
    Values.push_back((IsNamed ? "." + M.Name + " = " : "") +
                     value(M, IsElided || (!Designates && Random.oneIn(4))));
  }
  return llvm::join(Values, Random.oneIn(4) ? ", // why\n" : ", ");
}

void ProgramWriter::print(size_t Record, const std::string &Object) {
  for (const Member &M : Records[Record]) {
    const std::string Path = Object + "." + M.Name;
    if (M.Nested)
      print(*M.Nested, Path);
    else
      for (unsigned Index = 0; Index < std::max(M.Length, 1U); ++Index)
        Body +=
            formatv("  printf(\"{0} %d\\n\", (int){0});\n",
                    M.Length ? formatv("{0}[{1}]", Path, Index).str() : Path);
  }
}

std::string ProgramWriter::write() {
  for (size_t Record = 0; Record < 24; ++Record) {
    addRecord();
    CallsCounter = Random.oneIn(4);
    Body += formatv(
        "  struct r{0} v{0} = {{ {1} }, w{0}[2] = {{ {{ {2} }, {3} };\n",
        Record, list(Record, false), list(Record, false), list(Record, true));
    for (const char *Object : {"v{0}", "w{0}[0]", "w{0}[1]"})
      print(Record, formatv(Object, Record));
  }
  return "#include <stdio.h>\nstatic char count;\nchar next(void) { return "
         "++count % 100; }\n" +
         Types + "int main(void) {\n" + Body + "}\n";
}

TEST(FixProperty, ProgramsPrintTheSame) {
  for (uint64_t Seed = 0; Seed < 8; ++Seed) {
    const bool IsCXX = Seed % 2;
    const std::string Input = IsCXX ? "main.cpp" : "main.c";
    const StringRef Flags = IsCXX ? "-std=c++20" : "-std=c11";
    const std::string Program = ProgramWriter(Seed, IsCXX).write();
    const Sandbox Box;
    Box.write(Input, Program);
    const std::string BuildAndRun =
        formatv("clang -w {0} {1} -o main && ./main", Input, Flags);
    const std::string Fix = formatv("{0} -- {1}", Input, Flags);
    const std::string Expected = Box.output(BuildAndRun);
    const Outcome Fixed = Box.run("padlint fix " + Fix);
    ASSERT_LT(Fixed.Code, 2) << Fixed.Err;
    EXPECT_NE(Box.read(Input), Program) << "seed " << Seed;
    // The check after editing would hide a wrong edit as a refusal.
    EXPECT_THAT(Fixed.Out,
                testing::Not(testing::ContainsRegex("would|does not compile")))
        << "seed " << Seed;
    EXPECT_TRUE(Box.output(BuildAndRun) == Expected) << "seed " << Seed << '\n'
                                                     << Box.read(Input);
    EXPECT_EQ(Box.run("padlint fix --diff " + Fix).Out, "") << "seed " << Seed;
  }
}

} // namespace padlint
