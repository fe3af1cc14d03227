// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Survey.h"
#include "census/Attribution.h"
#include "census/BlindSpots.h"
#include "census/Owners.h"
#include "config/Spelling.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/TargetParser/Host.h"

namespace padlint {

/// A program runs on one target: the one that its profile can be of, or else
/// the first.
static const Target *chooseTarget(const Program &Source, const Settings &Config,
                                  const std::optional<Profile> &Run) {
  const llvm::Triple Wanted(
      Config.Targets.empty() || (Run && !Run->isFromApple())
          ? llvm::sys::getProcessTriple()
          : llvm::Triple::normalize(Config.Targets.front()));
  const auto Best =
      std::ranges::min_element(Source.Targets, {}, [&](const auto &Entry) {
        const llvm::Triple Triple(Entry.second.Triple);
        return std::tuple(Run && Run->isFromApple() && !Triple.isOSDarwin(),
                          Triple.getArch() != Wanted.getArch(),
                          Triple.getOS() != Wanted.getOS(),
                          Entry.second.Triple);
      });
  return Best == Source.Targets.end() ? nullptr : &Best->second;
}

Survey::Survey(const Program &Source,
               const std::map<SiteId, Reordering> &Orders,
               const Settings &Config, const Target &Platform)
    : Source(Source), Orders(Orders), Config(Config), Platform(Platform),
      Pool(Config.Heap.value_or(defaultAllocator(Platform)), Platform),
      Sizes(Source, Config.SuperclassSizes),
      Parts(Source, Sizes.layouts(), Config.SystemHeaders),
      Prices(Source, Config.SuperclassSizes, Parts, Sizes, Pool) {
  Result.Triple = Platform.Triple;
  Result.Allocator = nameOf(Pool.kind());
}

std::vector<RecordId> Survey::findRecords() {
  std::vector<RecordId> Found;
  for (const auto &[Id, R] : Source.Records)
    if (isOfTarget(R.TargetId) && R.isReportable(Config.SystemHeaders) &&
        !R.isEmptyClass() &&
        (Source.observedBy(Producer::Clang).contains(Id) ||
         (R.ObjC && R.ObjC->FinishedView)) &&
        Sizes.layouts().isBestView(Id))
      Found.push_back(Id);
  return Found;
}

Holding Survey::objectsOf(RecordId Id, uint64_t Count) {
  const Record &R = Source.record(Id);
  const SizeTerm Objects{{Type::Record, Id, 0, {}}, R.Name, "", Count};
  uint64_t Request = Sizes.sizeOf(Objects, R.TargetId);
  // A request that fills its block gains the least from shrinking.
  if (!Sizes.unseenClass(Id).empty())
    Request = Pool.usable(Request);
  return {{Objects}, {Count, Count * Request}, R.TargetId, {}};
}

void Survey::addClasses(ArrayRef<Profile::ClassCount> Classes) {
  std::multimap<StringRef, RecordId> ByName;
  for (const RecordId Id : findRecords())
    ByName.emplace(Source.record(Id).Name, Id);
  for (const auto &[Name, Live, Ivar] : Classes) {
    const auto Same =
        llvm::make_second_range(llvm::make_range(ByName.equal_range(Name)));
    if (!Ivar.empty() || Same.empty() ||
        !llvm::all_equal(llvm::map_to_vector(
            Same, [&](RecordId Id) { return Source.record(Id).Site; }))) {
      Holding &Other =
          Holdings.emplace_back(Holding{{}, Live, 0, {}, "", Name});
      Other.Extent.AreMixed = true;
      Other.Extent.Rounding = Live.Count;
      Other.Member = Ivar.empty() ? "" : llvm::join_items("::", Name, Ivar);
      Result.Rest.push_back(
          {{"", 0, Ivar.empty() ? Name : Other.Member, Live.Bytes},
           Untyped::Unknown,
           {},
           {}});
      continue;
    }
    // The blocks are larger than the class in sight if its superclass is not.
    Holding &Objects =
        Holdings.emplace_back(objectsOf(ByName.find(Name)->second, Live.Count));
    if (footprintOf(Objects) < Live.Bytes)
      Objects.Extent.Bytes = Live.Bytes;
  }
  std::ranges::stable_sort(Result.Rest, std::greater(), &Unattributed::Bytes);
}

Error Survey::addProfile(const Profile &Run) {
  Result.HasProfile = true;
  Result.Tool = Run.Tool;
  Result.IsEstimate = Run.IsEstimate;
  if (Run.isFromApple()) {
    addClasses(Run.Classes);
    return Error::success();
  }
  Expected<Attribution> Joined =
      attribute(Run, Source, Result.Triple, Config.Root, Sizes);
  if (!Joined)
    return Joined.takeError();
  llvm::move(Joined->Held, std::back_inserter(Holdings));
  Problems = std::move(Joined->Problems);
  Result.Rest = std::move(Joined->Rest);
  return Error::success();
}

Error Survey::addCount(StringRef Name, uint64_t Count) {
  std::map<SiteId, RecordId> Named;
  std::vector<StringRef> Names;
  for (const RecordId Id : findRecords()) {
    const Record &R = Source.record(Id);
    Names.emplace_back(R.Name);
    if (Name == R.Name || Name == R.Where.File + ":" + R.Name)
      Named.emplace(R.Site, Id);
  }
  if (Named.empty())
    return createStringError("--count: no record is named '" + Name + "'" +
                             didYouMean(Name, Names));
  const RecordId Id = Named.begin()->second;
  const Record &R = Source.record(Id);
  if (Named.size() > 1)
    return createStringError(
        formatv("--count: {0} records are named '{1}'; put the file "
                "first, as in --count={2}:{3}={4}",
                Named.size(), Name, R.Where.File, R.Name, Count));
  std::erase_if(Holdings, [&](const Holding &Each) {
    return !Each.Variable &&
           llvm::any_of(Each.Contents, [&](const SizeTerm &Term) {
             return llvm::any_of(Parts.within(Term.Ty), [&](const auto &Part) {
               const Record &Inner = Source.record(Part.first);
               return Part.second.Outermost && Inner.Site == R.Site &&
                      Inner.Name == R.Name;
             });
           });
  });
  if (Count)
    Holdings.emplace_back(objectsOf(Id, Count)).IsInPool = isPooled(R.Name);
  return Error::success();
}

void Survey::describePeak() {
  auto Blocks =
      llvm::make_filter_range(Holdings, std::mem_fn(&Holding::isOnHeap));
  for (const Holding &Each : Blocks) {
    Result.PeakBytes += Each.Extent.Bytes;
    Result.AttributedBytes += Each.Contents.empty() ? 0 : Each.Extent.Bytes;
    Result.PeakFootprint += footprintOf(Each);
  }
  Result.Owners = findOwners(Holdings, Source, Parts, Sizes, Pool);
  Result.Variables = listVariables(Holdings, Source, Parts);
  if (!Result.PeakFootprint)
    return;
  // The rest belong to one kind of system, and nobody swaps them in.
  for (const Allocator Kind : std::set{
           Pool.kind(), Allocator::Bucket16, Allocator::AppleMagazine,
           Allocator::AppleXzone, Allocator::Glibc, Allocator::Musl,
           Allocator::Jemalloc, Allocator::Mimalloc, Allocator::Tcmalloc}) {
    const Heap Model(Kind, Platform);
    ModelledPeak &Peak = Result.Models.emplace_back(nameOf(Kind).str());
    for (const Holding &Each : Blocks)
      Peak.Footprint += padlint::footprintOf(Each, Model, Sizes);
  }
}

void Survey::addStatics() {
  for (const StaticVariable &Variable :
       llvm::make_second_range(Source.Statics)) {
    if (!isOfTarget(Variable.TargetId))
      continue;
    Holding Held{{{Variable.Ty, "", "", 1}},
                 {1, 0},
                 Variable.TargetId,
                 {Variable.Where.File, Variable.Where.Line},
                 "",
                 Variable.Name,
                 &Variable};
    if (Variable.TrailingCount) {
      Type Elements = Source.record(Variable.Ty.Value).Fields.back().Ty;
      Elements.Layers.pop_back();
      Held.Contents.push_back({Elements, "", "", Variable.TrailingCount});
    }
    for (const SizeTerm &Term : Held.Contents)
      Held.Extent.Bytes += Term.Count * Sizes.sizeOf(Term, Held.TargetId);
    Result.RAM += Variable.NeedsRAM ? Held.Extent.Bytes : 0;
    Result.Flash += Variable.NeedsFlash ? Held.Extent.Bytes : 0;
    Holdings.push_back(std::move(Held));
  }
}

static void addHeapStorage(const CallSite &Site, Tallies &Into) {
  for (const SizeFormula &Size : Site.Sizes)
    for (const SizeTerm &Term : Size.Terms)
      Into.addStorage(Term.Ty, Storage::Heap);
}

void Survey::tally() {
  Tallies Sums(Source, Parts, Sizes, Pool);
  for (const RecordId Id : findRecords()) {
    Sums.addMembersOf(Id);
    if (Source.record(Id).ObjC)
      Sums.addStorage({Type::Record, Id, 0, {}}, Storage::Heap);
  }
  for (const RecordId Id : Source.OnStack)
    if (isOfTarget(Source.record(Id).TargetId))
      Sums.addStorage({Type::Record, Id, 0, {}}, Storage::Stack);
  for (const Caller &Function : llvm::make_second_range(Source.Callers))
    for (const CallSite &Site : Function.Calls)
      if (Site.Allocates && isOfTarget(Function.TargetId))
        addHeapStorage(Site, Sums);
  for (const Holding &Each : Holdings) {
    if (Each.Variable)
      Sums.addStorage(Each.Variable->Ty, Storage::Static);
    Sums.add(Each);
  }
  Rows = Sums.takeRows();
  Result.Others = Sums.takeOthers();
}

uint64_t Survey::footprintOf(const Holding &Held) const {
  return padlint::footprintOf(Held, Pool, Sizes);
}

bool Survey::has(RecordId Id) const {
  return Source.Records.contains(Id) && isOfTarget(Source.record(Id).TargetId);
}

bool Survey::isSelected(const Record &R) const {
  return Config.selects(R, Source) && !Config.Exclude.matchesPath(R.Where.File);
}

std::vector<RecordId> Survey::selectedRecords() {
  std::vector<RecordId> Found = findRecords();
  std::erase_if(Found,
                [&](RecordId Id) { return !isSelected(Source.record(Id)); });
  return Found;
}

const Row *Survey::rowOf(RecordId Id) const {
  const auto Found =
      has(Id) ? Rows.find(tallyKeyOf(Source.record(Id))) : Rows.end();
  return Found == Rows.end() ? nullptr : &Found->second;
}

uint64_t Survey::countOf(RecordId Id) const {
  const Row *Found = rowOf(Id);
  return Found ? Found->Sums.Count + Found->Sums.StaticCount : 0;
}

uint64_t Survey::countAt(SiteId Site) const {
  uint64_t Count = 0;
  for (auto Each = Rows.lower_bound({Site, ""});
       Each != Rows.end() && Each->first.first == Site; ++Each)
    Count += Each->second.Sums.Count + Each->second.Sums.StaticCount;
  return Count;
}

bool Survey::isPooled(StringRef Name) const {
  return llvm::any_of(Result.Rest, [&](const Unattributed &Each) {
    return llvm::is_contained(Each.Serves, Name);
  });
}

bool Survey::isNeverOnHeap(RecordId Id) const {
  const Row *Found = rowOf(Id);
  return Found && !Found->Sums.Stored.empty() &&
         !llvm::is_contained(Found->Sums.Stored, Storage::Heap);
}

std::vector<ColdField> Survey::findColdFields() {
  std::vector<ColdField> Found;
  // Apple's tools do not say which member a block is for.
  if (!Result.Tool || Result.Tool >= Profiler::AppleHeap)
    return Found;
  for (const RecordId Id : findRecords())
    if (const Row *Counted = rowOf(Id))
      addColdFields(Id, *Counted, Holdings, Result.Rest, Sizes, Found);
  return Found;
}

Scenario Survey::withOrders(const std::set<SiteId> &Sites) const {
  Scenario Changes;
  for (const SiteId Site : Sites)
    if (const auto Plan = Orders.find(Site); Plan != Orders.end())
      for (const auto [Column, Id] : llvm::enumerate(Plan->second.Records))
        if (has(Id))
          Changes.Revisions.try_emplace(tallyKeyOf(Source.record(Id)),
                                        Plan->second, Column, Source);
  return Changes;
}

Scenario Survey::withAdvice(const RecordAdvice &Given,
                            const Prototype &Result) const {
  // Advice may have seen more files and configurations.
  Scenario Changes;
  for (const auto [Id, Changed] : llvm::zip(Given.Records, Result.Records))
    if (has(Id))
      Changes.Revisions.try_emplace(tallyKeyOf(Source.record(Id)),
                                    Source.record(Id), Changed);
  for (const auto &[Id, Order] : Given.Derived)
    if (has(Id))
      Changes.Revisions.try_emplace(tallyKeyOf(Source.record(Id)), Order);
  return Changes;
}

std::vector<const Holding *> Survey::touchedBy(const Scenario &Changes) const {
  std::set<const Holding *> Touched = Changes.Pooled;
  auto Add = [&](auto &&Some) { Touched.insert(Some.begin(), Some.end()); };
  Add(llvm::make_first_range(Changes.Flattened));
  if (Changes.OtherHeap)
    Add(llvm::make_pointer_range(Holdings));
  for (const TallyKey &Key : llvm::make_first_range(Changes.Revisions))
    if (const auto Found = Rows.find(Key); Found != Rows.end())
      Add(Found->second.Holdings);
  return {Touched.begin(), Touched.end()};
}

std::vector<int64_t> Survey::savingsOn(ArrayRef<const Holding *> Touched,
                                       const Scenario &Changes) const {
  std::vector<int64_t> Savings;
  for (const auto [Held, After] :
       llvm::zip_equal(Touched, Prices.price(Touched, Changes)))
    Savings.push_back(footprintOf(*Held) - After);
  return Savings;
}

Saving Survey::savingOf(const Scenario &Changes) const {
  const std::vector<const Holding *> Touched = touchedBy(Changes);
  Saving Sum;
  for (const auto [Held, Saved] :
       llvm::zip_equal(Touched, savingsOn(Touched, Changes)))
    (Held->Variable ? Sum.Static : Sum.OnHeap) += Saved;
  return Sum;
}

void Survey::rank() {
  std::set<SiteId> Sites;
  std::set<TallyKey> Selected;
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (isSelected(R) && Selected.insert(tallyKeyOf(R)).second)
      Sites.insert(R.Site);
  const Scenario All = withOrders(Sites);
  for (auto &[Key, Entry] : Rows) {
    if (!Selected.contains(Key))
      continue;
    if (const auto Order = All.Revisions.find(Key);
        Order != All.Revisions.end()) {
      Scenario Alone;
      Alone.Revisions.insert(*Order);
      Entry.Sums.Saves = savingOf(Alone).bytes();
    }
    Result.Records.push_back(Entry.Sums);
  }
  Result.Saves = savingOf(All).bytes();
  llvm::sort(Result.Records, [](const Tally &A, const Tally &B) {
    return std::tie(B.Saves, B.Bytes, A.Where, A.Name) <
           std::tie(A.Saves, A.Bytes, B.Where, B.Name);
  });
}

Expected<std::unique_ptr<Survey>>
Survey::take(const Program &Source, const std::map<SiteId, Reordering> &Orders,
             const Settings &Config, const Measurements &Measured) {
  const std::optional<Profile> &Run = Measured.Run;
  const Target *Platform = chooseTarget(Source, Config, Run);
  if (!Platform)
    return createStringError(
        "no file could be parsed, so there is nothing to count");
  std::unique_ptr<Survey> Taken(new Survey(Source, Orders, Config, *Platform));
  Taken->addStatics();
  // The peak is the profile's. Without one, it is the objects that are counted.
  if (Run) {
    if (Error Failure = Taken->addProfile(*Run))
      return Failure;
    Taken->describePeak();
    Census &Result = Taken->Result;
    Result.BlindSpots =
        findBlindSpots(*Run, Source, Result.PeakFootprint + Result.RAM);
  }
  for (const auto &[Name, Count] : Measured.Counts)
    if (Error Failure = Taken->addCount(Name, Count))
      return Failure;
  if (!Run)
    Taken->describePeak();
  Taken->tally();
  Taken->rank();
  return Taken;
}

void Survey::report(Report &Results) const {
  Results.Counted = Result;
  llvm::copy_if(Result.BlindSpots, std::back_inserter(Results.Errors),
                [](const Cause &Each) { return hidesMostOfHeap(Each.Why); });
  llvm::append_range(Results.Errors, Problems);
  // That too must be said before the plan, which it makes wrong.
  llvm::copy_if(Problems, std::back_inserter(Results.Counted->BlindSpots),
                isOfStaleProfile);
  std::set<std::string> Unseen;
  for (const Holding &Each : Holdings)
    if (Each.head() && !Sizes.unseenClass(Each.head()).empty())
      Unseen.insert("'" + Sizes.unseenClass(Each.head()).str() + "'");
  if (!Unseen.empty())
    Results.Notices.push_back(
        formatv("the size of {0} is unknown, so the sizes and savings of the "
                "classes below "
                "are lower bounds; --superclass-size makes them exact",
                listSome(Unseen)));
  if (llvm::any_of(Source.Targets,
                   [&](const auto &Entry) { return !isOfTarget(Entry.first); }))
    Results.Notices.push_back("the census is for " + Result.Triple +
                              "; --target chooses another");
}

} // namespace padlint
