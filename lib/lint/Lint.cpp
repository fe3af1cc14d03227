// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Lint.h"
#include "describe/Explanation.h"
#include "describe/Nesting.h"
#include "lint/Check.h"
#include "model/Text.h"
#include <array>

namespace padlint {

/// In the order in which they see each definition.
static constexpr std::array CheckFactories{
    makeMismatchCheck, makePaddingCheck, makeBudgetCheck,
    makeExposedPaddingCheck, makeUnusedSuppressionCheck};

std::vector<RecordId> findReported(const Program &Source,
                                   const Settings &Config,
                                   const RuntimeLayouts &Layouts) {
  // Other files still see the header of a class that is skipped.
  std::set<std::pair<Location, StringRef>> Skipped;
  for (const Problem &P : Source.Problems)
    if (P.Why.Is == Code::RecordSkipped && !P.Why.Names.empty())
      Skipped.emplace(P.Where, P.Why.Names.front());

  std::vector<std::pair<RecordId, const Record *>> Found;
  for (const auto &[Id, R] : Source.Records) {
    const bool IsChecked = Source.observedBy(Producer::Clang).contains(Id) ||
                           (R.ObjC && R.ObjC->FinishedView);
    if (R.ObjC && !R.isImplemented() && Skipped.contains({R.Where, R.Name}))
      continue;
    if (IsChecked && R.isReportable(Config.SystemHeaders) &&
        Layouts.isBestView(Id) && !Config.Exclude.matchesPath(R.Where.File))
      Found.emplace_back(Id, &R);
  }
  auto Key = [&](const Record *R) {
    return std::tie(R->Where, R->Site, R->Name, Source.targetOf(*R).Triple);
  };
  llvm::stable_sort(Found, [&](const auto &A, const auto &B) {
    return Key(A.second) < Key(B.second);
  });
  const auto Ids = llvm::make_first_range(Found);
  return {Ids.begin(), Ids.end()};
}

static Definition describe(ArrayRef<RecordId> Records,
                           const CheckContext &Context, Nesting &Nested) {
  Definition D{Records.vec(), {}};
  for (const RecordId Id : Records) {
    Entry &E = D.Entries.emplace_back(Context.Entries.describe(Id));
    if (Context.Config.Explain)
      E.Explanation = explain(Id, E, Context.Layouts);
    if (Context.Config.Expands)
      Nested.expand(Id, E);
    if (Context.Config.ListsContainers)
      E.Containers = Nested.containersOf(Id);
  }
  return D;
}

/// Another project's padding is not the user's to mend. A budget is the user's
/// own.
static void hideVendoredFindings(const Suppressions &Comments,
                                 const Settings &Config, Report &Results) {
  const size_t Count = std::erase_if(Results.Findings, [&](const Finding &F) {
    const std::string Path = absoluteFrom(F.Where.File, Config.Root);
    return F.Broken != Rule::Budget &&
           Comments.notesOn(F.Where.File).Vendored &&
           llvm::none_of(Config.NamedVendored, std::bind_front(isUnder, Path));
  });
  if (Count)
    Results.Notices.push_back(
        formatv("left out {0} in other projects' code; to see them, name "
                "its folder",
                countOf(Count, "finding")));
}

/// Names the classes that no file implements, since an #if has left them out.
static void nameInactiveClasses(const Program &Source, const Settings &Config,
                                std::vector<std::string> &Notices) {
  std::set<StringRef> Implemented;
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (R.isImplemented())
      Implemented.insert(R.Name);
  std::map<StringRef, std::set<std::string>> ByMacro;
  for (const auto &[Name, Where, Macro] : Source.InactiveClasses)
    if (!Implemented.contains(Name) && !Config.Exclude.matchesPath(Where.File))
      ByMacro[Macro].insert("'" + Name + "'");
  for (const auto &[Macro, Names] : ByMacro)
    Notices.push_back(
        Macro.empty()
            ? formatv("this platform and configuration do not compile {0}",
                      llvm::join(Names, ", "))
                  .str()
            : formatv(
                  "{0}an #if of the unknown macro '{1}' leaves out {2}; if the "
                  "build defines it, give --extra-arg=-D{1}",
                  WarningMark, Macro, llvm::join(Names, ", "))
                  .str());
}

LintResult lint(const Program &Source, const SourceNotes &Notes,
                const Settings &Config) {
  LintResult Result;
  Report &Out = Result.Results;
  RuntimeLayouts Layouts(Source, Config.SuperclassSizes);
  EntryBuilder Entries(Source, Layouts, Config.Heap);
  Suppressions Comments(Notes);
  const std::vector<RecordId> Reported = findReported(Source, Config, Layouts);
  const CheckContext Context{Source,  Config,   Reported,     Layouts,
                             Entries, Comments, Out.Findings, Result.Plans};
  Nesting Nested(Source, Reported, Entries);
  SmallVector<std::unique_ptr<Check>> Checks;
  for (const auto Make : CheckFactories)
    Checks.push_back(Make(Context));

  Out.Records.reserve(Config.Only.empty() ? Reported.size() : 0);
  for (ArrayRef<RecordId> Rest = Reported; !Rest.empty();) {
    const SiteId Site = Source.record(Rest.front()).Site;
    const ArrayRef<RecordId> Records = Rest.take_while(
        [&](RecordId Id) { return Source.record(Id).Site == Site; });
    Rest = Rest.drop_front(Records.size());
    if (llvm::none_of(Records, [&](RecordId Id) {
          return Config.selects(Source.record(Id), Source);
        }))
      continue;
    Definition D = describe(Records, Context, Nested);
    for (const std::unique_ptr<Check> &Each : Checks)
      Each->check(D);
    for (Entry &E : distinctLayouts(std::move(D.Entries)))
      if (Config.selects(E, Source))
        Out.Records.push_back(std::move(E));
  }
  for (const std::unique_ptr<Check> &Each : Checks)
    Each->finish();

  llvm::stable_sort(Out.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Broken) < std::tie(B.Where, B.Broken);
  });
  Out.Errors.assign(Source.Problems.begin(), Source.Problems.end());
  Out.Notices.assign(Source.Notices.begin(), Source.Notices.end());
  nameInactiveClasses(Source, Config, Out.Notices);
  if (Config.HidesVendored && Config.Only.empty())
    hideVendoredFindings(Comments, Config, Out);
  if (Out.Records.empty() && !Config.Only.empty())
    Out.Notices.emplace_back(
        "no record matches --record; in C++, write ns::name or '*::name'");
  if (const auto &Causes = Source.ParsedAsClang; !Causes.empty())
    Out.Notices.push_back(
        formatv("parsed {0} with Clang's version macros, since GCC's select "
                "code that Clang rejects, as at {1}:{2}",
                countOf(Causes.size(), "file"), Causes.begin()->Where.File,
                Causes.begin()->Where.Line));
  for (const Entry &E : Out.Records)
    if (E.Rules.IsDoubt && E.Omissions.empty() && !E.Rules.IsImagined)
      Out.Notices.push_back(formatv(
          "{0}'{1}' ({2}:{3}) may have another layout in the real build, and "
          "gets no order: {4}",
          WarningMark, E.Name, E.Where.File, E.Where.Line, E.Rules.Reason));
  return Result;
}

} // namespace padlint
