// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Lint.h"
#include "lint/Budgets.h"
#include "lint/Deliberate.h"
#include "lint/Explanation.h"
#include "lint/SideEffects.h"
#include "lint/Suppressions.h"

namespace padlint {

namespace {

/// A record as it is written once, with each layout that it has.
struct Definition {
  std::vector<RecordId> Records;
  /// Parallel to Records.
  std::vector<Entry> Entries;
  Restrictions Limits;
  SmallVector<const Marker *> FieldKeeps;
};

class Linter {
public:
  Linter(const Program &Source, const SourceNotes &Notes,
         const Settings &Config)
      : Source(Source), Config(Config), Layouts(Source, Config.SuperclassSizes),
        Entries(Source, Layouts, Config.Heap), Comments(Notes),
        Reported(findReported()), Effects(Reported, Layouts, Entries) {}

  LintResult run();

private:
  std::vector<RecordId> findReported() const;
  Definition describe(ArrayRef<RecordId> Records);
  std::vector<KeepReason> keepReasons(const Record &R, const Definition &D);
  void lintDefinition(Definition D);
  void lintPadding(Definition &D);
  void lintTail(const Definition &D);
  void creditFieldKeeps(const Definition &D, const std::optional<Advice> &Plan);
  void addPadding(Finding F, const Definition &D, Advice Plan);
  void add(Finding F);

  const Program &Source;
  const Settings &Config;
  RuntimeLayouts Layouts;
  EntryBuilder Entries;
  Suppressions Comments;
  /// Those of one definition are adjacent.
  std::vector<RecordId> Reported;
  SideEffects Effects;
  LintResult Result;
};

} // namespace

std::optional<std::string> whyNotEditable(const Record &R, bool InGeneratedFile,
                                          const Settings &Config) {
  if (R.Author == Authorship::Macro)
    return "it is written in a macro";
  if (R.Author != Authorship::User)
    return "it is in a system header";

  if (Config.PublicABI.matchesPath(R.Where.File))
    return "the settings mark its header as public ABI";
  return whyNotEditable(R.Where.File, InGeneratedFile);
}

std::optional<std::string> whyNotEditable(StringRef File, bool IsGenerated) {
  if (IsGenerated)
    return "its file is generated";
  if (File.starts_with('/'))
    return std::nullopt;
  for (const StringRef Folder : llvm::split(File, '/'))
    if (llvm::is_contained({"vendor", "vendored", "third_party", "third-party",
                            "thirdparty", "3rdparty", "external",
                            "node_modules", "Pods", "_deps"},
                           Folder))
      return formatv("it is in the vendored folder '{0}'", Folder);
  return std::nullopt;
}

std::vector<RecordId> Linter::findReported() const {
  std::vector<std::pair<RecordId, const Record *>> Found;
  for (const auto &[Id, R] : Source.Records) {
    const bool IsChecked =
        Source.ClangLayouts.contains(Id) || (R.ObjC && R.ObjC->FinishedView);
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

Definition Linter::describe(ArrayRef<RecordId> Records) {
  Definition D;
  D.Records = Records.vec();
  D.Limits.Facts = Source.factsAbout(Source.record(Records.front()).Site);
  for (const RecordId Id : Records) {
    const Record &R = Source.record(Id);
    Entry &E = D.Entries.emplace_back(Entries.describe(Id));
    E.Keep = keepReasons(R, D);
    if (Config.Explain)
      E.Explanation = explain(Id, E, Layouts);
    for (const Field &F : R.Fields) {
      for (const Marker *Keep : Comments.keepsOnField(R, F)) {
        D.Limits.PinnedFields.insert(F.Name);
        D.FieldKeeps.push_back(Keep);
      }
    }
  }
  return D;
}

std::vector<KeepReason> Linter::keepReasons(const Record &R,
                                            const Definition &D) {
  std::vector<KeepReason> Reasons =
      findKeepReasons(R, D.Limits.Facts, Layouts.engine());
  for (const Marker *Keep : Comments.keepsOnRecord(R))
    Reasons.push_back(
        {"it is marked 'padlint: keep'", R.Where.File, Keep->Line});
  if (Config.Keep.matchesRecord(R))
    Reasons.push_back({"the settings keep it", R.Where.File, R.Where.Line});
  if (llvm::any_of(Config.Budgets, [&](const Budget &B) {
        return B.ExactSize && B.Records.matchesRecord(R);
      }))
    Reasons.push_back(
        {"the settings give it an exact size", R.Where.File, R.Where.Line});
  return Reasons;
}

void Linter::add(Finding F) {
  if (Comments.hides(F))
    return;
  F.SourceLine = Comments.quote(F.Where);
  Result.Results.Findings.push_back(std::move(F));
}

void Linter::addPadding(Finding F, const Definition &D, Advice Plan) {
  const Record &R = Source.record(D.Records.front());
  Comments.markUsed(Comments.keepsOnRecord(R));
  if (llvm::any_of(D.Entries, [](const Entry &E) { return !E.Keep.empty(); }))
    return;

  std::optional<std::string> Obstacle =
      whyNotEditable(R, Comments.isGenerated(R.Where.File), Config);
  for (const OrderFact &Fact : D.Limits.Facts)
    if (Fact.Is == OrderFact::Frozen && !Obstacle)
      Obstacle = Fact.Reason;
  F.Site = R.Site;
  F.Fixable = !Obstacle;
  F.Notes.push_back(
      formatv("saves {0}; 'padlint fix' {1}", countOf(F.Bytes, "byte"),
              Obstacle ? "cannot apply it: " + *Obstacle : "can try it"));
  // A NOLINT comment is in use even where a threshold hides its finding too.
  if (Comments.hides(F) || F.Bytes < Config.MinSaving ||
      (Config.HeapOnly && !F.HeapBytes))
    return;
  add(std::move(F));
  Result.Plans.emplace(R.Site, std::move(Plan));
}

/// A field's comment is in use if the record would shrink more without it.
void Linter::creditFieldKeeps(const Definition &D,
                              const std::optional<Advice> &Plan) {
  if (!Config.ReportUnusedSuppressions || D.FieldKeeps.empty())
    return;
  Restrictions Unpinned = D.Limits;
  Unpinned.PinnedFields.clear();
  const std::optional<Advice> Free = advise(D.Records, Unpinned, Layouts);
  if (Free && (!Plan || Free->Order != Plan->Order))
    Comments.markUsed(D.FieldKeeps);
}

void Linter::lintTail(const Definition &D) {
  if (llvm::none_of(D.Records,
                    [&](RecordId Id) { return Effects.hasUsers(Id); }))
    return;
  std::optional<Advice> Plan =
      advise(D.Records, D.Limits, Layouts, Goal::DataEnd);
  if (!Plan)
    return;
  if (const std::vector<SideEffect> Subclasses = Effects.of(*Plan);
      !Subclasses.empty()) {
    Finding F = describeTail(D.Entries.front(), Entries.describe(*Plan, 0),
                             *Plan, Subclasses);
    addPadding(std::move(F), D, std::move(*Plan));
  }
}

/// Descriptions can differ in ways that make no difference to the layout. Those
/// of one name and target are adjacent in \p Entries.
static std::vector<Entry> distinctLayouts(std::vector<Entry> Entries) {
  std::vector<Entry> Distinct;
  for (Entry &E : Entries) {
    auto IsVariant = [&](const Entry &Other) {
      return Other.Name == E.Name && Other.Triple == E.Triple;
    };
    const auto Twin =
        llvm::find_if(llvm::reverse(Distinct), [&](const Entry &Other) {
          return !IsVariant(Other) ||
                 (Other.Size == E.Size && Other.Align == E.Align &&
                  Other.Members == E.Members &&
                  Other.Rules.Outcome == E.Rules.Outcome);
        });
    if (Twin == Distinct.rend() || !IsVariant(*Twin))
      Distinct.push_back(std::move(E));
  }
  return Distinct;
}

void Linter::lintPadding(Definition &D) {
  const Record &R = Source.record(D.Records.front());
  if (R.isUnion() || R.isEmptyClass() ||
      llvm::none_of(D.Entries,
                    [](const Entry &E) { return E.PaddingBits >= ByteBits; }))
    return;
  // Records with cache lines of their own are by far the hardest to order.
  if (Config.OnlyFindings && !Config.ReportUnusedSuppressions &&
      !D.Entries.front().Keep.empty())
    return;
  std::optional<Advice> Plan = advise(D.Records, D.Limits, Layouts);
  creditFieldKeeps(D, Plan);
  if (!Plan) {
    if (R.ObjC)
      lintTail(D);
    return;
  }

  for (auto [Column, E] : llvm::enumerate(D.Entries))
    if (Suggestion Better = Entries.describe(*Plan, Column);
        Better.Size < E.Size)
      E.Suggested = std::move(Better);
  auto Merit = [&](const Entry &E) {
    return std::tuple(Config.Only.empty() || Config.Only.matchesRecord(E),
                      Config.HeapOnly && E.heapSaving(), E.saving());
  };
  const Entry &Worst =
      *llvm::max_element(D.Entries, [&](const Entry &A, const Entry &B) {
        return Merit(A) < Merit(B);
      });
  if (!Worst.Suggested)
    return;
  Finding F =
      describePadding(Worst, *Worst.Suggested, distinctLayouts(D.Entries),
                      *Plan, Effects.of(*Plan));
  addPadding(std::move(F), D, std::move(*Plan));
}

static Finding describeMismatch(const Entry &E) {
  Finding F;
  F.Broken = Rule::RuleMismatch;
  F.RecordName = E.Name;
  F.Subject = E.writtenName();
  F.Where = E.Where;
  F.Message =
      formatv("padlint's rules {0} '{1}' on {2}: {3}",
              E.Rules.Outcome == Verdict::Differ ? "disagree with Clang about"
                                                 : "do not cover",
              E.Name, E.Triple, E.Rules.Reason);
  F.Notes.emplace_back("Clang's figures are shown, and no order is suggested");
  return F;
}

void Linter::lintDefinition(Definition D) {
  const auto Mismatch = llvm::find_if(D.Entries, [](const Entry &E) {
    return E.Rules.Outcome != Verdict::Agree;
  });
  if (Mismatch == D.Entries.end()) {
    Comments.markChecked(Source.record(D.Records.front()));
    lintPadding(D);
  } else {
    add(describeMismatch(*Mismatch));
  }

  std::vector<Entry> &Listed = Result.Results.Records;
  const size_t First = Listed.size();
  for (Entry &E : distinctLayouts(std::move(D.Entries)))
    if (Config.Only.empty() || Config.Only.matchesRecord(E))
      Listed.push_back(std::move(E));
  if (std::optional<Finding> Over =
          checkBudgets(ArrayRef(Listed).drop_front(First), Config.Budgets))
    add(std::move(*Over));
}

LintResult Linter::run() {
  Report &Out = Result.Results;
  Out.Records.reserve(Config.Only.empty() ? Reported.size() : 0);
  for (ArrayRef<RecordId> Rest = Reported; !Rest.empty();) {
    const SiteId Site = Source.record(Rest.front()).Site;
    const ArrayRef<RecordId> Records = Rest.take_while(
        [&](RecordId Id) { return Source.record(Id).Site == Site; });
    Rest = Rest.drop_front(Records.size());
    if (Config.Only.empty() || llvm::any_of(Records, [&](RecordId Id) {
          return Config.Only.matchesRecord(Source.record(Id));
        }))
      lintDefinition(describe(Records));
  }
  if (Config.ReportUnusedSuppressions)
    for (Finding &Idle : Comments.findUnused())
      add(std::move(Idle));

  llvm::stable_sort(Out.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Broken) < std::tie(B.Where, B.Broken);
  });
  Out.Errors.assign(Source.Problems.begin(), Source.Problems.end());
  Out.Notices.assign(Source.Notices.begin(), Source.Notices.end());
  return std::move(Result);
}

LintResult lint(const Program &Source, const SourceNotes &Notes,
                const Settings &Config) {
  return Linter(Source, Notes, Config).run();
}

} // namespace padlint
