// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// Runs `fix` on each file and folder in cases/. A comment on the line of a
/// record gives its verdict, the codes that its outcome must have, and perhaps
/// its new order:
///
///     struct s { char a; long l; char b; }; // unproven: size-used; a b l
///
/// The database of a folder lists the sources at its top. A program that has a
/// `main` must print the same after every edit.

#include "model/Text.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <gmock/gmock.h>

namespace fs = std::filesystem;
namespace json = llvm::json;

namespace padlint {

static const fs::path CaseFolder = PADLINT_SOURCE_DIR "/test/fix/cases";

namespace {
struct Expectation {
  std::string Verdict;
  std::vector<std::string> Codes;
  std::string Order;
};

class FixCase : public testing::TestWithParam<std::string> {
protected:
  FixCase();

  void readComments(const std::string &File);
  json::Array listFrom(const Twine &Command, StringRef Key) const;
  std::string runProgram() const;

  Sandbox Box;
  std::string Flags;
  std::vector<std::string> Sources;
  /// By "file:line".
  std::map<std::string, Expectation> Expected;
};
} // namespace

void FixCase::readComments(const std::string &File) {
  const llvm::Regex Verdict("(//|/\\*) (proven|unproven|refused)(: ([a-z -]+))?"
                            "(; ([a-z_ ]+))?( \\*/)?$");
  const llvm::Regex Options("(//|/\\*) flags: ([^*]*)");
  const std::string Text = Box.read(File);
  unsigned Number = 0;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    SmallVector<StringRef> Parts;
    if (Options.match(Line, &Parts))
      Flags = Parts[2];
    if (!Verdict.match(Line, &Parts))
      continue;
    Expectation &Own = Expected[File + ":" + std::to_string(Number)];
    Own = {Parts[2].str(), {}, Parts[6].str()};
    for (const StringRef Code : llvm::split(Parts[4], ' '))
      Own.Codes.push_back(Code.str());
  }
}

FixCase::FixCase() {
  fs::copy(CaseFolder / GetParam(), Box.path(), fs::copy_options::recursive);
  for (const fs::path &File : fs::recursive_directory_iterator(Box.path())) {
    const fs::path Name = fs::relative(File, Box.path());
    if (fs::is_regular_file(File))
      readComments(Name);
    if (!Name.has_parent_path() && Name.has_extension() &&
        Name.extension() != ".h" && Name.extension() != ".yaml")
      Sources.push_back(Name);
  }
  if (GetParam().ends_with(".cpp"))
    Flags.insert(0, "--driver-mode=g++ -std=c++20 ");
  std::vector<std::string> Commands;
  for (const std::string &File : Sources)
    Commands.push_back("clang " + Flags + " -c " + File);
  Box.writeDatabase(Commands);
}

json::Array FixCase::listFrom(const Twine &Command, StringRef Key) const {
  const Outcome Result = Box.run(Command + " --format=json");
  EXPECT_LT(Result.Code, 2) << Result.Err;
  return *llvm::cantFail(json::parse(Result.Out)).getAsObject()->getArray(Key);
}

std::string FixCase::runProgram() const {
  return Sources.size() == 1 &&
                 StringRef(Box.read(Sources.front())).contains("int main(")
             ? Box.output("clang " + Flags + " " + Sources.front() +
                          " -o ../program && ../program")
             : "";
}

static std::string placeOf(const json::Object &Item) {
  return formatv("{0}:{1}", *Item.getString("file"), *Item.getInteger("line"));
}

static StringRef verdictOf(const json::Object &Outcome) {
  if (Outcome.getString("outcome") != "refused")
    return "proven";
  return Outcome.getObject("obstacle")->getString("code") == "unproven"
             ? "unproven"
             : "refused";
}

TEST_P(FixCase, HasItsVerdicts) {
  std::map<std::string, Expectation> Left = Expected;
  for (const json::Value &Each : listFrom("padlint fix --diff", "outcomes")) {
    const std::string Text = formatv("{0}", Each);
    const auto Found = Left.extract(placeOf(*Each.getAsObject()));
    ASSERT_TRUE(Found) << "not expected: " << Text;
    EXPECT_EQ(verdictOf(*Each.getAsObject()).str(), Found.mapped().Verdict)
        << Text;
    for (const std::string &Code : Found.mapped().Codes)
      EXPECT_TRUE(Code.empty() ||
                  StringRef(Text).contains(R"("code":")" + Code + '"'))
          << Code << " is not in " << Text;
  }
  for (const std::string &Place : llvm::make_first_range(Left))
    ADD_FAILURE() << "no outcome for " << Place;
}

TEST_P(FixCase, GetsItsOrdersWithLeaveToAssume) {
  const std::string Printed = runProgram();
  std::map<std::string, std::string> Orders;
  for (const json::Value &Each :
       listFrom("padlint fix --allow=unproven", "outcomes")) {
    const json::Object &Outcome = *Each.getAsObject();
    const Expectation &Own = Expected[placeOf(Outcome)];
    EXPECT_EQ(verdictOf(Outcome) == "refused", Own.Verdict == "refused")
        << formatv("{0}", Each).str();
    Orders[Outcome.getString("record")->str()] = Own.Order;
  }
  for (const json::Value &Each : listFrom("padlint show", "records")) {
    const json::Object &Layout = *Each.getAsObject();
    SmallVector<StringRef> Names;
    for (const json::Value &Member : *Layout.getArray("fields"))
      Names.push_back(*Member.getAsObject()->getString("name"));
    if (const std::string &Order = Orders[Layout.getString("name")->str()];
        !Order.empty())
      EXPECT_EQ(llvm::join(Names, " "), Order) << placeOf(Layout);
  }
  EXPECT_EQ(runProgram(), Printed);
}

static std::set<std::string> listCases() {
  std::set<std::string> Names;
  for (const fs::path &Case : fs::directory_iterator(CaseFolder))
    Names.insert(Case.filename());
  Names.erase(".clang-format");
  return Names;
}

INSTANTIATE_TEST_SUITE_P(All, FixCase, testing::ValuesIn(listCases()),
                         [](const testing::TestParamInfo<std::string> &Info) {
                           std::string Name = Info.param;
                           std::ranges::replace_if(
                               Name, std::not_fn(llvm::isAlnum), '_');
                           return Name;
                         });

} // namespace padlint
