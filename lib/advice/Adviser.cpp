// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Adviser.h"
#include "advice/Selection.h"
#include "config/Editable.h"
#include "describe/Entries.h"
#include "lint/Deliberate.h"
#include "lint/Lint.h"

namespace padlint {

namespace {

class Adviser {
public:
  Adviser(const Program &Source, const SourceNotes &Notes,
          const Settings &Config, ProjectView &Project);

  std::vector<RecordAdvice> run(ArrayRef<ColdField> Cold);

private:
  void findOwners();
  void judgeEnums(const Usage &Known);
  Subject describe(ArrayRef<RecordId> Records) const;
  std::optional<RecordAdvice> adviseOn(const Subject &S,
                                       const AdviceContext &Around);
  Advice describeAdvice(const Subject &S, size_t Column, uint64_t OldSize,
                        const Selection &Best);

  const Program &Source;
  const Settings &Config;
  ProjectView &Project;
  RuntimeLayouts Layouts;
  EntryBuilder Entries;
  Suppressions Comments;
  llvm::DenseSet<SiteId> Untouchable;
  llvm::DenseSet<ValueKey> FixedEnums;
  llvm::DenseMap<ValueKey, std::string> EnumCaveats;
  llvm::DenseMap<RecordId, SmallVector<RecordId, 1>> Derived;
};

} // namespace

Adviser::Adviser(const Program &Source, const SourceNotes &Notes,
                 const Settings &Config, ProjectView &Project)
    : Source(Source), Config(Config), Project(Project),
      Layouts(Source, Config.SuperclassSizes),
      Entries(Source, Layouts, Config.Heap), Comments(Notes) {}

void Adviser::findOwners() {
  SmallVector<const Record *> Holders;
  for (const auto &[Id, R] : Source.Records) {
    for (const Base &Parent : R.bases())
      Derived[Parent.Id].push_back(Id);
    const std::vector<OrderFact> Facts = Source.factsAbout(R.Site);
    const bool IsKept =
        R.Author <= Authorship::Macro &&
        !findKeepReasons(R, Facts, Config, Comments, Layouts.engine()).empty();
    auto Has = [&](OrderFact::Kind Is) {
      return llvm::is_contained(
          llvm::map_range(Facts, std::mem_fn(&OrderFact::Is)), Is);
    };
    if (IsKept || Has(OrderFact::Frozen))
      Holders.push_back(&R);
    if (R.isUnion() || Has(OrderFact::Frozen) || IsKept ||
        whyNotEditable(R, Comments.notesOn(R.Where.File), Source, Config))
      Untouchable.insert(R.Site);
  }
  // A record that shrank would move what follows it in such a layout.
  while (!Holders.empty())
    for (const RecordId Part : Holders.pop_back_val()->parts())
      if (const Record &R = Source.record(Part);
          !R.ObjC && Untouchable.insert(R.Site).second)
        Holders.push_back(&R);
}

/// An enumeration is no better proven than the records that hold it.
void Adviser::judgeEnums(const Usage &Known) {
  for (const Record &R : llvm::make_second_range(Source.Records)) {
    const bool IsForeign =
        llvm::any_of(Source.factsAbout(R.Site), [](const OrderFact &Fact) {
          return Fact.Is == OrderFact::Frozen || Fact.isDeliberate();
        });
    for (const Field &F : R.Fields) {
      for (const ValueKey Enum :
           Known.traitsOf(keyOfMember(R.Site, F.Name)).Enums) {
        if (Untouchable.contains(R.Site))
          FixedEnums.insert(Enum);
        if (std::string &Caveat = EnumCaveats[Enum]; Caveat.empty())
          Caveat =
              IsForeign || R.isUnion()
                  ? "'" + R.Name + "' holds its enum too, and may get any bytes"
                  : Project.caveatOf(R);
      }
    }
  }
  for (const EnumTraits &Enum : Source.Numbers.Enums) {
    if (!EnumCaveats.contains(Enum.Key))
      continue;
    if (Enum.BaseText && !Project.isEditable(Enum.Where.File))
      FixedEnums.insert(Enum.Key);
    if (std::string &Caveat = EnumCaveats[Enum.Key]; Caveat.empty())
      Caveat = Project.caveatOf(Enum.Where.File);
  }
}

/// Whether a fact of \p Facts relies on the size or the offset of the field at
/// \p Index.
static bool isPinned(const Record &R, size_t Index, ArrayRef<OrderFact> Facts) {
  auto IndexOf = [&](const std::string &Name) -> size_t {
    return std::ranges::find(R.Fields, Name, &Field::Name) - R.Fields.begin();
  };
  return llvm::any_of(Facts, [&](const OrderFact &Fact) {
    if (Fact.Is == OrderFact::PinsThrough || Fact.Is == OrderFact::Aligned)
      return Index <= IndexOf(Fact.First);
    // These may be read as an array.
    return Fact.Why.Is == Code::FieldAsArray && IndexOf(Fact.First) <= Index &&
           Index <= IndexOf(Fact.Second);
  });
}

Subject Adviser::describe(ArrayRef<RecordId> Records) const {
  const Record &R = Source.record(Records.front());
  Subject S{Records.vec(), R, {Source.factsAbout(R.Site), {}}};
  for (const auto &[Index, F] : llvm::enumerate(R.Fields)) {
    if (!Comments.keepsOnField(R, F).empty())
      S.Limits.PinnedFields.insert(F.Name);
    const bool IsEverywhere = llvm::all_of(Records, [&, &Own = F](RecordId Id) {
      return llvm::any_of(Source.record(Id).Fields, [&](const Field &Other) {
        return Other.Name == Own.Name && Other.TypeName == Own.TypeName;
      });
    });
    if (IsEverywhere && !F.isUnnamed() &&
        !S.Limits.PinnedFields.contains(F.Name) &&
        !isPinned(R, Index, S.Limits.Facts))
      S.Free.push_back(&F);
  }
  S.Caveat =
      R.ObjC ? "key-value coding must not reach it" : Project.caveatOf(R);
  return S;
}

/// The members with a lifetime that \p Changed has in another order than \p S.
static std::vector<std::string> findPassing(const Subject &S,
                                            const Record &Changed) {
  auto RankOf = [&](const std::string &Name) {
    return std::ranges::find(Changed.Fields, Name, &Field::Name);
  };
  std::set<StringRef> Passing;
  for (const OrderFact &Fact : S.Limits.Facts)
    if (Fact.IsOfLifetimes && RankOf(Fact.First) > RankOf(Fact.Second))
      Passing.insert({Fact.First, Fact.Second});
  std::vector<std::string> Names;
  for (const Field &F : S.Written.Fields)
    if (Passing.contains(F.Name))
      Names.push_back(F.Name);
  return Names;
}

static std::vector<AdviceStep> describeSteps(const Subject &S,
                                             const Selection &Best) {
  std::vector<AdviceStep> Steps;
  for (const auto &[What, How] : Best.Choices) {
    AdviceStep Next{What->Kind == StepKind::ConstructionOrder
                        ? findPassing(S, Best.Result.Records.front())
                        : What->Fields,
                    How->Action +
                        (How->Caveat.empty() ? "" : "; but " + How->Caveat),
                    What->Kind, How->Caveat.empty()};
    const auto Same = llvm::find_if(Steps, [&](const AdviceStep &Other) {
      return Other.Message == Next.Message &&
             (Next.Kind == StepKind::BitFlags ||
              Next.Kind == StepKind::OptionalFlags);
    });
    if (Same == Steps.end())
      Steps.push_back(std::move(Next));
    else
      llvm::append_range(Same->Fields, Next.Fields);
  }
  return Steps;
}

Advice Adviser::describeAdvice(const Subject &S, size_t Column,
                               uint64_t OldSize, const Selection &Best) {
  const RecordId Id = S.Records[Column];
  Advice Result;
  Result.Size = Best.Result.Sizes[Column];
  Result.Steps = describeSteps(S, Best);
  if (!Best.Result.Order.empty())
    for (const Field &F : Best.Result.Records[Column].Fields)
      if (!F.closesSection())
        Result.Order.push_back(F.Name);

  const uint64_t Align = Layouts.engine().layout(Id).Align / ByteBits;
  Arrangement Before;
  Arrangement After;
  Entries.price(Source.record(Id), OldSize, Align, Before);
  Entries.price(Source.record(Id), Result.Size, Align, After);
  if (!S.Written.ObjC || Layouts.unseenClass(Id).empty())
    Result.HeapBytes = Before.Heap.Footprint - After.Heap.Footprint;
  return Result;
}

static void addNarrowing(const Subject &S, const Choice &Chosen,
                         const Usage &Known, RecordAdvice &Into) {
  const auto &[What, How] = Chosen;
  const std::string &Name = What->Fields.front();
  const FieldTraits Traits = Known.traitsOf(keyOfMember(S.Written.Site, Name));
  if (What->Kind == StepKind::NarrowEnum && How->Type) {
    const std::optional<EnumSummary> Enum = Known.enumOf(Traits.EnumKey);
    for (const EnumTraits *Each : Enum->Declarations)
      Into.Narrowings.push_back(
          {Each->Where.File, *How, Traits, Each->BaseText});
  } else {
    Into.Narrowings.push_back({S.Written.Where.File, *How, Traits, {}});
  }
  if (!How->Caveat.empty())
    Into.Assumed.push_back(
        {{because(Code::NarrowedField, Name, How->Caveat), S.Written.Where}});
}

std::optional<RecordAdvice> Adviser::adviseOn(const Subject &S,
                                              const AdviceContext &Around) {
  std::vector<Proposal> Proposals;
  addRestructurings(S, Around, Proposals);
  addNarrowings(S, Around, Proposals);
  // What need not be stored at all need not be narrowed.
  std::erase_if(Proposals, [&, All = Proposals](const Proposal &Each) {
    return Each.Kind != StepKind::UnusedField && Each.Fields.size() == 1 &&
           llvm::any_of(All, [&](const Proposal &Other) {
             return Other.Kind == StepKind::UnusedField &&
                    Other.Fields == Each.Fields;
           });
  });
  std::ranges::stable_sort(Proposals, std::greater(), &Proposal::Bits);
  if (Proposals.empty() &&
      llvm::count_if(S.Written.Fields, std::mem_fn(&Field::IsSynchronizer)) < 2)
    return std::nullopt;

  LayoutEvaluator Evaluator(S, Source, Config.SuperclassSizes);
  const Prototype Unchanged = Evaluator.build({});
  const Selection Proven =
      selectChanges(Proposals, Admitted::Proven, Unchanged, Evaluator);
  // Steps that assume something must earn it.
  auto BestOf = [&](Admitted Level) {
    const Selection Bolder =
        selectChanges(Proposals, Level, Unchanged, Evaluator);
    return Bolder.Result.Total < Proven.Result.Total ? Bolder : Proven;
  };
  const Selection Best = BestOf(Admitted::All);
  const Selection Applied =
      Config.AllowsUnproven ? BestOf(Admitted::Writable) : Proven;

  RecordAdvice Result{S.Records, {},
                      {},        Best.Result.Records,
                      {},        describeSteps(S, Applied),
                      {},        Applied.Result};
  for (const Choice &Chosen : Applied.Choices)
    addNarrowing(S, Chosen, Around.Known, Result);
  for (const auto [Column, Id] : llvm::enumerate(S.Records)) {
    Result.OldSizes.push_back(Layouts.layout(Id).Size / ByteBits);
    Advice Own = describeAdvice(S, Column, Result.OldSizes.back(), Best);
    Own.ProvenSize = Proven.Result.Sizes[Column];
    if (Own.Size == Unchanged.Sizes[Column])
      Own.Steps.clear();
    llvm::append_range(Own.Steps, findFalseSharing(S, Id, Around));
    Result.Advised.push_back(Own.Steps.empty() ? std::nullopt
                                               : std::optional(std::move(Own)));
  }
  return llvm::any_of(Result.Advised,
                      std::mem_fn(&std::optional<Advice>::has_value))
             ? std::optional(std::move(Result))
             : std::nullopt;
}

std::vector<RecordAdvice> Adviser::run(ArrayRef<ColdField> Cold) {
  findOwners();
  const Usage Known(Source);
  judgeEnums(Known);
  const AdviceContext Around{Source,      Layouts,     Known,
                             Project,     Untouchable, FixedEnums,
                             EnumCaveats, Derived,     Cold};

  std::vector<RecordAdvice> All;
  const std::vector<RecordId> Reported = findReported(Source, Config, Layouts);
  for (ArrayRef<RecordId> Rest = Reported; !Rest.empty();) {
    const Record &R = Source.record(Rest.front());
    const ArrayRef<RecordId> Records = Rest.take_while(
        [&](RecordId Id) { return Source.record(Id).Site == R.Site; });
    Rest = Rest.drop_front(Records.size());
    if (Untouchable.contains(R.Site) || R.Fields.empty() || !Project.wants(R) ||
        llvm::none_of(Records,
                      [&](RecordId Id) {
                        return Config.selects(Source.record(Id), Source);
                      }) ||
        llvm::any_of(Records, [&](RecordId Id) {
          return Entries.describe(Id).Rules.Outcome != Verdict::Agree;
        }))
      continue;
    if (std::optional<RecordAdvice> Found = adviseOn(describe(Records), Around))
      All.push_back(std::move(*Found));
  }
  return All;
}

std::vector<RecordAdvice> advise(const Program &Source,
                                 const SourceNotes &Notes,
                                 const Settings &Config, ProjectView &Project,
                                 ArrayRef<ColdField> Cold) {
  return Adviser(Source, Notes, Config, Project).run(Cold);
}

void attachAdvice(ArrayRef<RecordAdvice> All, Report &Results) {
  std::map<std::tuple<Location, StringRef, uint64_t>,
           const std::optional<Advice> *>
      ByLayout;
  for (const RecordAdvice &Each : All)
    for (const auto [R, Size, Advised] :
         llvm::zip_equal(Each.Changed, Each.OldSizes, Each.Advised))
      ByLayout.try_emplace({R.Where, R.Name, Size}, &Advised);
  for (Entry &E : Results.Records) {
    E.IsAdvised = true;
    if (const auto Found = ByLayout.find({E.Where, E.Name, E.Size});
        Found != ByLayout.end())
      E.Advised = *Found->second;
  }
}

} // namespace padlint
