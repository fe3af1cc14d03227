// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "generator/Differential.h"
#include "generator/RealGCC.h"
#include "report/Wording.h"
#include "rules/LayoutEngine.h"
#include "support/Snippet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

namespace padlint {

ArrayRef<StringRef> differentialTargets() {
  static constexpr std::array<StringRef, 16> Targets{
      "x86_64-linux-gnu",       "i386-linux-gnu",
      "aarch64-linux-gnu",      "armv7-linux-gnueabihf",
      "arm64-apple-macos",      "x86_64-apple-macos",
      "armv7-apple-ios9",       "x86_64-pc-windows-msvc",
      "i686-pc-windows-msvc",   "aarch64-pc-windows-msvc",
      "x86_64-w64-windows-gnu", "powerpc-ibm-aix",
      "wasm32-unknown-unknown", "riscv64-linux-gnu",
      "powerpc64-linux-gnu",    "s390x-linux-gnu"};
  return Targets;
}

namespace {
class SeedChecker {
public:
  /// \p Setting has the compiler or the target.
  SeedChecker(uint64_t Seed, Snippet Setting, GeneratedFile File, Score &Into)
      : Seed(Seed), Setting(std::move(Setting)), File(std::move(File)),
        Out(Into), Result(analyseText(this->File.text())),
        Engine(Result.Source) {}

  void run();

private:
  /// The name of a reordered copy, and the size that it should have.
  using Promise = std::tuple<const Family *, std::string, uint64_t>;

  void checkPromises(std::string Reordered, ArrayRef<Promise> Promises);
  Analysed analyseText(std::string Text);
  void fail(const Family &Records, StringRef Name, const Twine &What);
  void bruteForce(const Family &Records, RecordId Id);

  uint64_t Seed;
  Snippet Setting;
  GeneratedFile File;
  Score &Out;
  Analysed Result;
  LayoutEngine Engine;
};
} // namespace

void SeedChecker::fail(const Family &Records, StringRef Name,
                       const Twine &What) {
  Out.Failures.push_back(formatv(
      "seed {0}: '{1}': {2}\n// {3} {4} {5}{6}", Seed, Name, What.str(),
      Setting.Targets.empty() ? Setting.Compiler
                              : "clang --target=" + Setting.Targets.front(),
      File.Name, llvm::join(File.Flags, " "), File.text(Records)));
}

Analysed SeedChecker::analyseText(std::string Text) {
  Setting.Code = std::move(Text);
  Setting.File = File.Name;
  Setting.Flags = File.Flags;
  Analysed Done = analyseBroken(Setting);
  if (Error Failure = Setting.Targets.empty() && Done.Source.Problems.empty()
                          ? holdAgainstGCC(Setting, Done)
                          : Error::success())
    fail({}, File.Name, toString(std::move(Failure)));
  return Done;
}

void SeedChecker::bruteForce(const Family &Records, RecordId Id) {
  const Record &R = Result.Source.record(Id);
  auto IsConstrained = [](const Field &F) {
    return F.isUnnamed() || F.Ty.Core == Type::Record || !F.Ty.Layers.empty();
  };
  const bool IsFree = !R.Fields.empty() && !IsConstrained(R.Fields.back()) &&
                      llvm::none_of(R.Fields, std::mem_fn(&Field::isUnnamed));
  const Entry &Listed = Result[R.Name];
  // Threads must not come to share a line, and no field crosses a separator.
  if (llvm::any_of(R.Fields, std::mem_fn(&Field::IsSynchronizer)) ||
      llvm::any_of(Listed.Members, [](const Member &M) { return !M.SizeBits; }))
    return;
  // An order that only overlaps what had no padding is not looked for.
  if (!IsFree || R.Fields.size() > 6 || R.isUnion() ||
      Listed.PaddingBits < ByteBits ||
      !Result.Source.factsAbout(R.Site).empty())
    return;
  FieldOrder Order = Engine.compilerOrder(Id);
  uint64_t Smallest = Engine.layout(Id).Size;
  while (std::ranges::next_permutation(Order).found)
    Smallest = std::min(Smallest, Engine.layout(Id, Order).Size);
  ++Out.BruteForced;
  if (Listed.Size - Listed.saving() != Smallest / ByteBits)
    fail(Records, R.Name,
         formatv("the optimiser reaches {0}, and brute force {1}",
                 Listed.Size - Listed.saving(), Smallest / ByteBits));
}

void SeedChecker::run() {
  if (!Result.Source.Problems.empty()) {
    const Problem &First = *Result.Source.Problems.begin();
    const std::string Text = File.text();
    fail({},
         *std::next(llvm::split(Text, '\n').begin(),
                    std::max(First.Where.Line, 1U) - 1),
         "it does not parse: " + spell(First.Why));
    return;
  }
  llvm::StringMap<RecordId> Ids;
  for (const auto &[Id, R] : Result.Source.Records)
    Ids[R.Name] = Id;

  std::string Reordered = File.text();
  std::vector<Promise> Promises;
  for (const Family &Records : File.Families) {
    for (const GeneratedRecord &Written : Records) {
      const Entry &Listed = Result[Written.Name];
      ++(Listed.Rules.IsDoubt ? Out.Doubted : Out.Records);
      if (Listed.Rules.Outcome != Verdict::Agree && !Listed.Rules.IsDoubt)
        fail(Records, Written.Name, Listed.Rules.Reason);
      if (Listed.Rules.Outcome != Verdict::Agree || Listed.ObjC)
        continue;
      if (const std::string Probe = Written.Name + "_probe";
          Ids.contains(Probe) && Result[Probe].Rules.Outcome == Verdict::Differ)
        fail(Records, Probe, Result[Probe].Rules.Reason);
      const RecordId Id = Ids[Written.Name];
      bruteForce(Records, Id);
      const auto Plan = Result.Linted.Plans.find(Result.Source.record(Id).Site);
      if (Plan == Result.Linted.Plans.end())
        continue;
      GeneratedRecord Copy{
          Written.Name + "_reordered", Written.Head, {}, Written.Tail};
      for (const unsigned Index : Plan->second.FieldOrders.front())
        Copy.Fields.push_back(Written.Fields[Index]);
      Reordered += Copy.text();
      Promises.emplace_back(&Records, Copy.Name, Listed.Size - Listed.saving());
    }
  }
  if (!Promises.empty())
    checkPromises(std::move(Reordered), Promises);
}

void SeedChecker::checkPromises(std::string Reordered,
                                ArrayRef<Promise> Promises) {
  const Analysed Again = analyseText(std::move(Reordered));
  Out.Recompiled += Promises.size();
  for (const auto &[Records, Name, Size] : Promises)
    if (Again[Name].Size != Size || Again[Name].Rules.Outcome != Verdict::Agree)
      fail(*Records, Name,
           formatv("{0} bytes were promised, and it has {1}; {2}", Size,
                   Again[Name].Size, Again[Name].Rules.Reason));
}

void checkSeed(uint64_t Seed, Score &Into) {
  const StringRef Target =
      differentialTargets()[Seed % differentialTargets().size()];
  const llvm::Triple Triple(llvm::Triple::normalize(Target));
  const auto Kind = static_cast<Language>(Seed / differentialTargets().size() %
                                          (Triple.isOSDarwin() ? 3 : 2));
  SeedChecker(Seed, {"", "", {Target.str()}},
              generateFile(Seed, Kind, Triple, 40), Into)
      .run();
}

void checkSeedWithGCC(uint64_t Seed, StringRef GCC, Score &Into) {
  const llvm::Triple Triple(
      GCC == "gcc" ? llvm::sys::getProcessTriple()
                   : llvm::Triple::normalize(GCC.rsplit('-').first));
  // Debian's GCC for AVR is too old for C++20.
  const bool HasCXX = Triple.getArch() != llvm::Triple::avr;
  GeneratedFile File =
      generateFile(Seed, HasCXX && Seed % 2 ? Language::CXX : Language::C,
                   Triple, 40, /*ForGCC=*/true);
  // DWARF has no alignments, but shows them in a record that follows a byte.
  for (Family &Records : File.Families)
    for (GeneratedRecord &R : Records)
      R.Tail += "\nstruct $_probe { char c; " + R.Kind + " $ last; };";
  Snippet Setting{"", "", {}};
  Setting.Compiler = GCC;
  SeedChecker(Seed, std::move(Setting), std::move(File), Into).run();
}

} // namespace padlint
