// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Survey.h"
#include "census/Attribution.h"
#include "config/Spelling.h"
#include "rules/TypeLayout.h"
#include "llvm/TargetParser/Host.h"

namespace padlint {

/// A program runs on one target: the one that can have run here, or else the
/// first.
static const Target *chooseTarget(const Program &Source, const Settings &Config,
                                  bool HasProfile) {
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  const llvm::Triple Wanted(
      Config.Targets.empty() || HasProfile
          ? Host.str()
          : llvm::Triple::normalize(Config.Targets.front()));
  const auto Best =
      std::ranges::min_element(Source.Targets, {}, [&](const auto &Entry) {
        const llvm::Triple Triple(Entry.second.Triple);
        return std::tuple(Triple.getArch() != Wanted.getArch(),
                          Triple.getOS() != Wanted.getOS(),
                          Entry.second.Triple);
      });
  return Best == Source.Targets.end() ? nullptr : &Best->second;
}

Survey::Survey(const Program &Source, const std::map<SiteId, Reordering> &Plans,
               const Settings &Config, const Target &Platform)
    : Source(Source), Plans(Plans), Config(Config),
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

Error Survey::addProfile(const Profile &Run) {
  Expected<Attribution> Joined =
      attribute(Run, Source, Result.Triple, Config.Root, Sizes);
  if (!Joined)
    return Joined.takeError();
  Holdings = std::move(Joined->Typed);
  Problems = std::move(Joined->Problems);
  Result.Rest = std::move(Joined->Rest);
  Result.HasProfile = true;
  for (const Holding &Each : Holdings)
    Result.AttributedBytes += Each.Extent.Bytes;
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
    return llvm::any_of(Each.Contents, [&](const SizeTerm &Term) {
      return llvm::any_of(Parts.within(Term.Ty), [&](const auto &Part) {
        const Record &Inner = Source.record(Part.first);
        return Part.second.Outermost && Inner.Site == R.Site &&
               Inner.Name == R.Name;
      });
    });
  });
  const SizeTerm Objects{{Type::Record, Id, 0, {}}, R.Name, "", Count};
  if (Count)
    Holdings.push_back({{Objects},
                        {Count, Count * Sizes.sizeOf(Objects, R.TargetId)},
                        R.TargetId,
                        {}});
  return Error::success();
}

/// Without a profile, the peak is the objects that were counted.
void Survey::addPeak(const Measurements &Measured) {
  std::vector<Blocks> Live;
  if (Measured.Run) {
    for (const Profile::Stack &Stack : Measured.Run->Stacks)
      llvm::append_range(Live, Stack.Live);
  } else {
    for (const Holding &Each : Holdings) {
      Live.push_back(Each.Extent);
      Result.AttributedBytes += Each.Extent.Bytes;
    }
  }
  for (const Blocks &Each : Live) {
    Result.PeakBytes += Each.Bytes;
    Result.PeakFootprint += footprintOf(Each, Pool);
  }
  // The rest belong to one kind of system, and nobody swaps them in.
  const std::set Models{
      Pool.kind(),           Allocator::Bucket16, Allocator::AppleMagazine,
      Allocator::AppleXzone, Allocator::Glibc,    Allocator::Musl,
      Allocator::Jemalloc,   Allocator::Mimalloc, Allocator::Tcmalloc};
  if (Live.empty())
    return;
  for (const Allocator Kind : Models) {
    const Heap Model =
        Kind == Pool.kind() ? Pool : Heap(Kind, llvm::Triple(Result.Triple));
    ModelledPeak &Peak = Result.Models.emplace_back(nameOf(Kind).str());
    for (const Blocks &Each : Live)
      Peak.Footprint += footprintOf(Each, Model);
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

Saving Survey::savingOf(const std::set<SiteId> &Sites) const {
  std::set<const Holding *> Affected;
  for (const SiteId Site : Sites)
    for (const Row &Entry : rowsAt(Site))
      Affected.insert(Entry.Holdings.begin(), Entry.Holdings.end());
  if (Affected.empty())
    return {};
  return Prices.price(llvm::to_vector(Affected), [&](RecordId Id, Record &R) {
    if (Sites.contains(R.Site) && Plans.contains(R.Site))
      applyOrder(Plans.at(R.Site), Id, Source, R);
  });
}

Saving Survey::savingOf(const Record &Changed) const {
  const auto Found = Rows.find({Changed.Site, Changed.Name});
  if (Found == Rows.end())
    return {};
  return Prices.price(Found->second.Holdings, [&](RecordId, Record &R) {
    if (R.Site == Changed.Site && R.Name == Changed.Name &&
        R.TargetId == Changed.TargetId)
      R = Changed;
  });
}

std::vector<ColdField> Survey::findColdFields() {
  std::vector<ColdField> Found;
  for (const RecordId Id :
       Result.HasProfile ? findRecords() : std::vector<RecordId>()) {
    const Record &R = Source.record(Id);
    if (const auto Counted = Rows.find({R.Site, R.Name}); Counted != Rows.end())
      addColdFields(Id, Counted->second, Holdings, Result.Rest, Sizes, Found);
  }
  return Found;
}

uint64_t Survey::countAt(SiteId Site) const {
  uint64_t Count = 0;
  for (const Row &Entry : rowsAt(Site))
    Count += Entry.Sums.Count + Entry.Sums.StaticCount;
  return Count;
}

bool Survey::isPooled(StringRef Name) const {
  return llvm::any_of(Result.Rest, [&](const Unattributed &Each) {
    return llvm::is_contained(Each.Serves, Name);
  });
}

void Survey::rank() {
  std::set<SiteId> Planned;
  std::set<TallyKey> Selected;
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (Config.selects(R, Source) && !Config.Exclude.matchesPath(R.Where.File))
      Selected.emplace(R.Site, R.Name);
  for (auto &[Key, Entry] : Rows) {
    if (!Selected.contains(Key))
      continue;
    if (const auto Plan = Plans.find(Key.first);
        Plan != Plans.end() && !Entry.Holdings.empty()) {
      Planned.insert(Key.first);
      auto Reorder = [&](RecordId Id, Record &R) {
        if (TallyKey(R.Site, R.Name) == Key)
          applyOrder(Plan->second, Id, Source, R);
      };
      Entry.Sums.Saves = Prices.price(Entry.Holdings, Reorder).total();
    }
    Result.Records.push_back(Entry.Sums);
  }
  Result.Saves = savingOf(Planned).total();
  llvm::sort(Result.Records, [](const Tally &A, const Tally &B) {
    return std::tie(B.Saves, B.Bytes, A.Where, A.Name) <
           std::tie(A.Saves, A.Bytes, B.Where, B.Name);
  });
}

Expected<std::unique_ptr<Survey>>
Survey::take(const Program &Source, const std::map<SiteId, Reordering> &Plans,
             const Settings &Config, const Measurements &Measured) {
  const Target *Platform =
      chooseTarget(Source, Config, Measured.Run.has_value());
  if (!Platform)
    return createStringError(
        "no file could be parsed, so there is nothing to count");
  std::unique_ptr<Survey> Taken(new Survey(Source, Plans, Config, *Platform));
  if (Error Failure =
          Measured.Run ? Taken->addProfile(*Measured.Run) : Error::success())
    return Failure;
  for (const auto &[Name, Count] : Measured.Counts)
    if (Error Failure = Taken->addCount(Name, Count))
      return Failure;
  Taken->addPeak(Measured);
  Taken->addStatics();
  Taken->tally();
  Taken->rank();
  return Taken;
}

void Survey::report(Report &Results) const {
  Results.Counted = Result;
  llvm::append_range(Results.Errors, Problems);
  if (llvm::any_of(Source.Targets,
                   [&](const auto &Entry) { return !isOfTarget(Entry.first); }))
    Results.Notices.push_back("the census is for " + Result.Triple +
                              "; --target chooses another");
}

} // namespace padlint
