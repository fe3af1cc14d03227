// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Adviser.h"
#include "advice/BaseOrder.h"
#include "advice/Obstacles.h"
#include "advice/Selection.h"
#include "describe/Entries.h"
#include "lint/Lint.h"

namespace padlint {

namespace {

class Adviser {
public:
  Adviser(const Program &Source, const SourceNotes &Notes,
          const Settings &Config, ProjectView &Project);

  std::vector<RecordAdvice> run(const AdviceRequest *Request);

private:
  std::vector<std::vector<RecordId>> findDefinitions();
  void judgeEnums(const Usage &Known);
  Subject describe(ArrayRef<RecordId> Records, Restrictions Limits) const;
  Restrictions limitsOf(const Record &R) const;
  std::optional<RecordAdvice> findWithheld(ArrayRef<RecordId> Records,
                                           const AdviceContext &Around);
  RecordAdvice describeBaseOrder(const Subject &S, BaseOrder Found);
  std::optional<RecordAdvice> adviseOn(const Subject &S,
                                       const AdviceContext &Around);
  Advice describeAdvice(const RecordAdvice &All, size_t Column);

  const Program &Source;
  const Settings &Config;
  ProjectView &Project;
  RuntimeLayouts Layouts;
  EntryBuilder Entries;
  Suppressions Comments;
  std::map<SiteId, Cause> Obstacles;
  llvm::DenseSet<SiteId> FilledBases;
  llvm::DenseSet<ValueKey> FixedEnums;
  llvm::DenseMap<ValueKey, std::string> EnumCaveats;
  llvm::DenseMap<RecordId, SmallVector<RecordId, 1>> Derived;
};

} // namespace

Adviser::Adviser(const Program &Source, const SourceNotes &Notes,
                 const Settings &Config, ProjectView &Project)
    : Source(Source), Config(Config), Project(Project),
      Layouts(Source, Config.SuperclassSizes),
      Entries(Source, Layouts, Config.Heap), Comments(Notes),
      Obstacles(findObstacles(Source, Config, Comments, Layouts.engine())) {
  for (const auto &[Id, R] : Source.Records)
    for (const Base &Parent : R.bases())
      Derived[Parent.Id].push_back(Id);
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
        if (Obstacles.contains(R.Site))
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

Restrictions Adviser::limitsOf(const Record &R) const {
  Restrictions Limits{Source.factsAbout(R.Site), {}};
  for (const Field &F : R.Fields)
    if (!Comments.keepsOnField(R, F).empty())
      Limits.PinnedFields.insert(F.Name);
  return Limits;
}

Subject Adviser::describe(ArrayRef<RecordId> Records,
                          Restrictions Limits) const {
  const Record &R = Source.record(Records.front());
  Subject S{Records.vec(), R, std::move(Limits)};
  for (const auto &[Index, F] : llvm::enumerate(R.Fields)) {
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

Advice Adviser::describeAdvice(const RecordAdvice &All, size_t Column) {
  const RecordId Id = All.Records[Column];
  const Record &Changed = All.Best.Records[Column];
  Advice Result;
  Result.Layout =
      arrangeRevised(Id, {Source.record(Id), Changed}, Source, Config);
  Result.Size = All.Best.Sizes[Column];
  Result.Steps = All.BestSteps;
  if (!All.Best.Order.empty())
    for (const Field &F : Changed.Fields)
      if (!F.closesSection())
        Result.Order.push_back(F.Name);
  if (!Changed.ObjC || Layouts.unseenClass(Id).empty())
    Result.HeapBytes =
        Entries.arrange(Id).Heap.Footprint - Result.Layout.Heap.Footprint;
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
  addPropertyNarrowings(S, Around, Proposals);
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

  RecordAdvice Result{.Site = S.Written.Site,
                      .Records = S.Records,
                      .BestSteps = describeSteps(S, Best),
                      .Best = Best.Result,
                      .IsWritable = true,
                      .AppliedSteps = describeSteps(S, Applied),
                      .Applied = Applied.Result};
  for (const auto &[What, How] : Best.Choices) {
    Result.IsWritable &= How->narrows() && How->IsWritable;
    if (What->Base)
      FilledBases.insert(What->Base);
  }
  for (const Choice &Chosen : Applied.Choices)
    addNarrowing(S, Chosen, Around.Known, Result);
  for (const auto [Column, Id] : llvm::enumerate(S.Records)) {
    Result.OldSizes.push_back(Layouts.layout(Id).Size / ByteBits);
    Advice Own = describeAdvice(Result, Column);
    Own.ProvenSize = Proven.Result.Sizes[Column];
    // An object is always a block of its own, so only its bucket counts.
    const bool KeepsBucket =
        S.Written.ObjC && !Own.HeapBytes && Layouts.unseenClass(Id).empty();
    if (Own.Size == Unchanged.Sizes[Column] || KeepsBucket)
      Own.Steps.clear();
    llvm::append_range(Own.Steps, findFalseSharing(S, Id, Around));
    Result.Advised.push_back(Own.Steps.empty() ? std::nullopt
                                               : std::optional(std::move(Own)));
  }
  return llvm::any_of(Result.Advised,
                      [](const auto &Each) { return Each.has_value(); })
             ? std::optional(std::move(Result))
             : std::nullopt;
}

RecordAdvice Adviser::describeBaseOrder(const Subject &S, BaseOrder Found) {
  RecordAdvice Result{.Site = S.Written.Site,
                      .Records = S.Records,
                      .BestSteps = {std::move(Found.Step)},
                      .Derived = std::move(Found.Derived)};
  Result.Best.Order = Found.Plan.Order;
  for (const auto [Column, Id] : llvm::enumerate(S.Records)) {
    Revision(Found.Plan, Column, Source)
        .applyTo(Result.Best.Records.emplace_back(Source.record(Id)));
    Result.Best.Sizes.push_back(
        Layouts.layout(Id, Found.Plan.FieldOrders[Column]).Size / ByteBits);
    Result.OldSizes.push_back(Layouts.layout(Id).Size / ByteBits);
    Advice Own = describeAdvice(Result, Column);
    Own.ProvenSize = Result.OldSizes.back();
    Result.Advised.emplace_back(std::move(Own));
  }
  return Result;
}

/// The advice that \p Records would get if nothing held their fields as they
/// are.
std::optional<RecordAdvice> Adviser::findWithheld(ArrayRef<RecordId> Records,
                                                  const AdviceContext &Around) {
  const Record &R = Source.record(Records.front());
  Restrictions Limits = limitsOf(R);
  auto Holds = [](const OrderFact &Fact) {
    return Fact.Why && Fact.Is != OrderFact::Precedes &&
           Fact.Is != OrderFact::SharedByThreads;
  };
  std::optional<Cause> Obstacle;
  if (const auto Found = Obstacles.find(R.Site); Found != Obstacles.end())
    Obstacle = Found->second;
  else if (!Limits.PinnedFields.empty())
    Obstacle = {because(Code::KeptField, *Limits.PinnedFields.begin())};
  else if (const auto Fact = llvm::find_if(Limits.Facts, Holds);
           Fact != Limits.Facts.end())
    Obstacle = {Fact->Why, Fact->Where};
  else
    return std::nullopt;

  // A public record's advice is listed, so it must respect all other limits.
  if (!isOnlyPublic(Obstacle->Why)) {
    Limits.PinnedFields.clear();
    std::erase_if(Limits.Facts, Holds);
  }
  std::optional<RecordAdvice> Result =
      adviseOn(describe(Records, std::move(Limits)), Around);
  if (!Result || Result->BestSteps.empty())
    return std::nullopt;
  Result->withhold(*Obstacle);
  return Result;
}

void RecordAdvice::withhold(const Cause &Why) {
  Obstacle = Why;
  IsWritable = false;
  AppliedSteps.clear();
  for (auto [Own, Size] : llvm::zip_equal(Advised, OldSizes)) {
    if (!Own)
      continue;
    Own->Obstacle = Why;
    Own->ProvenSize = Size;
    for (AdviceStep &Step : Own->Steps)
      Step.IsProven = false;
    if (!isOnlyPublic(Why.Why))
      Own->Steps.clear();
  }
}

/// The layouts of each definition that is up for advice.
std::vector<std::vector<RecordId>> Adviser::findDefinitions() {
  std::vector<std::vector<RecordId>> Definitions;
  const std::vector<RecordId> Reported = findReported(Source, Config, Layouts);
  for (ArrayRef<RecordId> Rest = Reported; !Rest.empty();) {
    const Record &R = Source.record(Rest.front());
    const ArrayRef<RecordId> Records = Rest.take_while(
        [&](RecordId Id) { return Source.record(Id).Site == R.Site; });
    Rest = Rest.drop_front(Records.size());
    if (!R.Fields.empty() && Project.wants(R) &&
        llvm::any_of(Records,
                     [&](RecordId Id) {
                       return Config.selects(Source.record(Id), Source);
                     }) &&
        llvm::all_of(Records, [&](RecordId Id) {
          return Entries.describe(Id).Rules.Outcome == Verdict::Agree;
        }))
      Definitions.push_back(Records.vec());
  }
  return Definitions;
}

std::vector<RecordAdvice> Adviser::run(const AdviceRequest *Request) {
  const Usage Known(Source);
  judgeEnums(Known);
  const AdviceContext Around{
      Source,     Layouts,
      Known,      Project,
      Obstacles,  FilledBases,
      FixedEnums, EnumCaveats,
      Derived,    Request ? ArrayRef(Request->Cold) : ArrayRef<ColdField>()};
  std::vector<std::vector<RecordId>> Definitions = findDefinitions();
  // The most numerous class gets the padding of a base.
  if (Request && Request->CountAt)
    std::ranges::stable_sort(
        Definitions, std::greater(), [&](ArrayRef<RecordId> Records) {
          return Request->CountAt(Source.record(Records.front()).Site);
        });

  std::vector<RecordAdvice> BaseOrders;
  for (const std::vector<RecordId> &Records : Definitions) {
    const Record &R = Source.record(Records.front());
    if (!Request || !Derived.contains(Records.front()))
      continue;
    const auto Obstacle = Obstacles.find(R.Site);
    if (Obstacle != Obstacles.end() && !isOnlyPublic(Obstacle->second.Why))
      continue;
    const Subject S = describe(Records, limitsOf(R));
    if (std::optional<BaseOrder> Found = findBaseOrder(S, Around)) {
      BaseOrders.push_back(describeBaseOrder(S, std::move(*Found)));
      FilledBases.insert(R.Site);
      if (Obstacle != Obstacles.end())
        BaseOrders.back().withhold(Obstacle->second);
    }
  }

  std::vector<RecordAdvice> All;
  for (const std::vector<RecordId> &Records : Definitions) {
    const Record &R = Source.record(Records.front());
    std::optional<RecordAdvice> Found;
    if (!Obstacles.contains(R.Site))
      Found = adviseOn(describe(Records, limitsOf(R)), Around);
    if (!Found && Request)
      Found = findWithheld(Records, Around);
    if (Found)
      All.push_back(std::move(*Found));
  }
  llvm::move(BaseOrders, std::back_inserter(All));
  return All;
}

std::vector<RecordAdvice> advise(const Program &Source,
                                 const SourceNotes &Notes,
                                 const Settings &Config, ProjectView &Project,
                                 const AdviceRequest *Request) {
  return Adviser(Source, Notes, Config, Project).run(Request);
}

void attachAdvice(ArrayRef<RecordAdvice> All, Report &Results) {
  std::map<std::tuple<Location, StringRef, uint64_t>, const Advice *> ByLayout;
  for (const RecordAdvice &Each : All)
    for (const auto [R, Size, Advised] :
         llvm::zip_equal(Each.Best.Records, Each.OldSizes, Each.Advised))
      if (Advised)
        ByLayout.try_emplace({R.Where, R.Name, Size}, &*Advised);
  for (Entry &E : Results.Records) {
    E.IsAdvised = true;
    if (const auto Found = ByLayout.find({E.Where, E.Name, E.Size});
        Found != ByLayout.end())
      (Found->second->Obstacle ? E.Withheld : E.Advised) = *Found->second;
  }
}

} // namespace padlint
