// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/TestedFix.h"
#include "fix/Journal.h"
#include "model/Text.h"
#include <numeric>
#include <thread>

using namespace std::chrono_literals;

namespace padlint {

namespace {
class TestedFix {
public:
  TestedFix(Workspace &Project, const Testing &Tests)
      : Project(Project), Root(Project.settings().Root), Tests(Tests),
        Limit(limitAfter(Tests.FirstTime)) {}

  Expected<FixResult> run();

private:
  static Seconds limitAfter(Seconds Usual) { return (4 * Usual) + 10s; }

  Error write(const FileChanges &Changes);
  Expected<TestRun> test(const FileChanges &Changes, StringRef Description);
  Expected<bool> passes(size_t Count);
  Error findCulprit(size_t &KeptCount);

  Workspace &Project;
  const std::string &Root;
  const Testing &Tests;
  Seconds Limit;
  bool IsCalibrated = false;
  unsigned RunCount = 1;
  /// The records that are not yet found at fault.
  std::vector<RecordKey> Innocent;
  std::map<RecordKey, Reason> Culprits;
  /// Of the last trial.
  FixResult Latest;
  Reason LastFailure;
  std::string LastOutput;
  FileChanges OnDisk;
};
} // namespace

/// A build tool rebuilds only from a source that is newer than its output, and
/// the clock of a file system moves in steps.
static void waitForClock() { std::this_thread::sleep_for(50ms); }

Error TestedFix::write(const FileChanges &Changes) {
  waitForClock();
  return switchTrial(std::exchange(OnDisk, Changes), Changes, Root);
}

Expected<TestRun> TestedFix::test(const FileChanges &Changes,
                                  StringRef Description) {
  if (Error Failure = write(Changes))
    return Failure;
  Expected<TestRun> Run =
      Tests.Command.run(Changes.empty() ? std::nullopt : std::optional(Limit));
  constexpr std::array Endings{"passed in", "failed in", "was stopped after"};
  if (Run)
    Tests.Report(formatv("test run {0}, {1}, {2} {3:f1} s", ++RunCount,
                         Description, Endings[Run->Result], Run->Time.count()));
  return Run;
}

/// Whether the tests pass with the edits of the first \p Count of Innocent.
Expected<bool> TestedFix::passes(size_t Count) {
  std::map<RecordKey, Reason> Withheld = Culprits;
  for (const RecordKey &Later : ArrayRef(Innocent).drop_front(Count))
    Withheld.emplace(Later, because(Code::TestFailed));
  if (Error Failure = fixWorkspace(Project, [&](const RecordKey &Key) {
                        return Withheld.contains(Key) ? Withheld.at(Key)
                                                      : Reason();
                      }).moveInto(Latest))
    return Failure;
  const std::string Description = "with " + countOf(Count, "record");
  Expected<TestRun> Run = test(Latest.Changes, Description);

  // The first run may have had nothing to build. One that has takes longer.
  if (Run && Run->Result == TestRun::TimedOut &&
      !std::exchange(IsCalibrated, true)) {
    Expected<TestRun> Unedited = test({}, "with no edit, to time a rebuild");
    if (!Unedited)
      return Unedited.takeError();
    const bool WasTooShort = 2 * Unedited->Time > Limit;
    Limit = std::max(Limit, limitAfter(Unedited->Time));
    if (WasTooShort)
      Run = test(Latest.Changes, Description);
  }
  if (!Run)
    return Run.takeError();
  if (Run->Result == TestRun::Passed)
    return true;
  LastOutput = std::move(Run->Output);
  LastFailure = Run->Result == TestRun::Failed
                    ? because(Code::TestFailed)
                    : Reason{Code::TestFailed, {}, {because(Code::TestHung)}};
  return false;
}

/// The tests pass with the first \p KeptCount of Innocent, and fail with all.
/// Takes out the first record that makes them fail.
Error TestedFix::findCulprit(size_t &KeptCount) {
  size_t Failing = Innocent.size();
  while (Failing - KeptCount > 1) {
    const size_t Middle = std::midpoint(KeptCount, Failing);
    Expected<bool> Passes = passes(Middle);
    if (!Passes)
      return Passes.takeError();
    (*Passes ? KeptCount : Failing) = Middle;
  }
  // One failure alone may be chance.
  if (Failing == Innocent.size()) {
    Expected<bool> Passes = passes(Innocent.size());
    if (!Passes)
      return Passes.takeError();
    if (*Passes) {
      KeptCount = Failing;
      return Error::success();
    }
  }

  Tests.Report("the tests fail with the edits of '" +
               Innocent[KeptCount].second + "'");
  constexpr size_t MostLines = 10;
  SmallVector<StringRef> Lines;
  StringRef(LastOutput)
      .split(Lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (const StringRef Line : ArrayRef(Lines).take_back(MostLines))
    Tests.Report("  | " + Line.str());
  Culprits[Innocent[KeptCount]] = LastFailure;
  Innocent.erase(Innocent.begin() + KeptCount);
  return Error::success();
}

Expected<FixResult> TestedFix::run() {
  if (Error Failure = fixWorkspace(Project).moveInto(Latest))
    return Failure;
  if (Latest.Changes.empty())
    return std::move(Latest);
  if (Error Failure = checkInputs(Latest, Root))
    return Failure;
  Innocent = Latest.Edited;
  for (size_t KeptCount = 0;;) {
    Expected<bool> Passes = passes(Innocent.size());
    if (!Passes)
      return Passes.takeError();
    if (*Passes)
      return std::move(Latest);
    if (KeptCount == Innocent.size())
      return createStringError("the tests fail on sources with which they "
                               "passed before, so they can judge nothing");
    if (Error Failure = findCulprit(KeptCount))
      return Failure;
  }
}

Expected<FixResult> fixWithTests(Workspace &Project, const Testing &Tests,
                                 bool Keeps) {
  const std::string &Root = Project.settings().Root;
  Expected<FixResult> Result = TestedFix(Project, Tests).run();
  if (!hasJournal(Root))
    return Result;
  if (Result && Keeps) {
    if (Error Failure = keepTrial(Root))
      return Failure;
    return Result;
  }
  waitForClock();
  Expected<std::string> Undone = recover(Root, Recovery::Undo);
  if (!Undone) {
    llvm::consumeError(Result.takeError());
    return Undone.takeError();
  }
  Tests.Report(Result ? "the sources are as they were; build them again"
                      : *Undone + "; build the sources again");
  return Result;
}

} // namespace padlint
