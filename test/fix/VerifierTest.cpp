// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The check after editing, given edits that are wrong on purpose.

#include "fix/Verifier.h"
#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::ElementsAre;

static Snapshot snapshotOf(StringRef Text) {
  Analysed Result = analyseBroken({.Code = Text.str(), .Uses = true});
  return {{},           std::move(Result.Source), {}, Result.Linted, {}, {},
          Result.Linted};
}

/// What is wrong with \p Edited as the fix of a record and its initializer.
static std::vector<Code> faultsOf(StringRef Edited) {
  const Snapshot Before =
      snapshotOf("struct s { char a; long l; char b; } v = {1, 2, 3};");
  std::vector<Code> Codes;
  for (const Discrepancy &D :
       findDiscrepancies(Before, snapshotOf(Edited),
                         &Before.Limited.Results.Findings.front()))
    if (!llvm::is_contained(Codes, D.Found.Why.Is))
      Codes.push_back(D.Found.Why.Is);
  return Codes;
}

TEST(Verifier, PassesARightEdit) {
  EXPECT_THAT(faultsOf("struct s { char a, b; long l; } v = {1, 3, 2};"),
              testing::IsEmpty());
}

TEST(Verifier, FindsANewError) {
  EXPECT_THAT(faultsOf("struct s { char a, b; long l; } v = {1, 3 2};"),
              ElementsAre(Code::BreaksBuild));
}

TEST(Verifier, AnErrorsLineNamesTheRecordAtFault) {
  const std::string Rest =
      "\ntypedef char s_is_24[sizeof(struct s) == 24 ? 1 : -1];"
      "\ntypedef char t_is_24[sizeof(struct t) == 24 ? 1 : -1];";
  const Snapshot Before = snapshotOf("struct s { char a; long l; char b; }; "
                                     "struct t { char a; long l; char b; };" +
                                     Rest);
  const Snapshot After = snapshotOf(
      "struct s { char a, b; long l; }; struct t { char a, b; long l; };" +
      Rest);
  std::vector<std::string> Named;
  for (const Discrepancy &D : findNewErrors(Before, After))
    Named.push_back(D.RecordName);
  EXPECT_THAT(Named, testing::IsSupersetOf({"s", "t"}));
}

TEST(Verifier, FindsASizeThatWasNotReached) {
  EXPECT_THAT(faultsOf("struct s { char b; long l; char a; } v = {3, 2, 1};"),
              ElementsAre(Code::WrongSize));
}

TEST(Verifier, FindsAChangedField) {
  for (const StringRef Field : {"short b", "char b : 7", "_Alignas(2) char b"})
    EXPECT_THAT(faultsOf("struct s { char a; " + Field.str() +
                         "; long l; } v = {1, 3, 2};"),
                ElementsAre(Code::ChangesFields))
        << Field.str();
}

TEST(Verifier, FindsAValueInAnotherField) {
  EXPECT_THAT(faultsOf("struct s { char a, b; long l; } v = {1, 2, 3};"),
              ElementsAre(Code::ChangesValues));
}

} // namespace padlint
