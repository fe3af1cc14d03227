// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Attribution.h"
#include "census/Typing.h"
#include "profile/Signatures.h"

namespace padlint {

namespace {

/// Sums the bytes without a type, by the nearest frame in the project.
class Ledger {
public:
  void add(ArrayRef<StackStep> Steps, const NoType &Why, uint64_t Bytes);
  std::vector<Unattributed> take();

private:
  using Place = std::tuple<std::string, unsigned, std::string>;

  struct Sums {
    std::map<Untyped, uint64_t> ByKind;
    std::map<StringRef, uint64_t> ByServed;
    std::map<Place, uint64_t> ByChooser;
  };

  static Place placeOf(const StackStep &Step) {
    return {Step.File.str(), Step.File.empty() ? 0 : Step.Line,
            scopedNameIn(Step.Function)};
  }

  /// Characters are summed apart from the other bytes of their line.
  std::map<std::pair<Place, bool>, Sums> Places;
};

} // namespace

/// Outside the project, the first function that is more than an allocator.
static const StackStep *nearestStep(ArrayRef<StackStep> Steps) {
  const StackStep *Found = llvm::find_if(
      Steps, [](const StackStep &Step) { return !Step.File.empty(); });
  if (Found == Steps.end())
    Found = llvm::find_if_not(Steps, [](const StackStep &Step) {
      return Step.PlainName.empty() || isAllocatorName(Step.PlainName);
    });
  return Found == Steps.end() ? nullptr : Found;
}

void Ledger::add(ArrayRef<StackStep> Steps, const NoType &Why, uint64_t Bytes) {
  const StackStep *Nearest = nearestStep(Steps);
  const Place Where = Nearest ? placeOf(*Nearest) : Place();
  Sums &Here = Places[{Where, Why.Kind == Untyped::Characters}];
  Here.ByKind[Why.Kind] += Bytes;
  if (!Why.Served.empty())
    Here.ByServed[Why.Served] += Bytes;
  Here.ByChooser[Why.Chooser ? placeOf(*Why.Chooser) : Where] += Bytes;
}

/// The entries of \p Sums, the largest first.
template <typename Key>
static std::vector<std::pair<Key, uint64_t>>
largestFirst(const std::map<Key, uint64_t> &Sums) {
  std::vector<std::pair<Key, uint64_t>> Sorted(Sums.begin(), Sums.end());
  std::ranges::stable_sort(Sorted, std::greater(),
                           &std::pair<Key, uint64_t>::second);
  return Sorted;
}

std::vector<Unattributed> Ledger::take() {
  auto ChargeOf = [](const Place &Where, uint64_t Bytes) {
    const auto &[File, Line, Function] = Where;
    return Charge{File, Line, Function, Bytes};
  };
  std::vector<Unattributed> Result;
  for (const auto &[Key, Here] : Places) {
    const Place &Where = Key.first;
    Unattributed Next{
        ChargeOf(Where, 0), largestFirst(Here.ByKind).front().first, {}, {}};
    // A pool's chunk that a request for bytes caused shows no record.
    if (Here.ByKind.contains(Untyped::Pool) && Here.ByChooser.size() == 1)
      Next.Kind = Untyped::Pool;
    for (const auto &[Name, Bytes] : largestFirst(Here.ByServed))
      Next.Serves.push_back(Name.str());
    for (const auto &[Chooser, Bytes] : largestFirst(Here.ByChooser)) {
      Next.Bytes += Bytes;
      if (Here.ByChooser.size() > 1 || Chooser != Where)
        Next.Callers.push_back(ChargeOf(Chooser, Bytes));
    }
    Result.push_back(std::move(Next));
  }
  std::ranges::stable_sort(Result, std::greater(), &Unattributed::Bytes);
  return Result;
}

/// Follows a block outwards, through the calls that return it, to the first
/// field that gets it.
static std::string findMember(ArrayRef<StackStep> Steps) {
  bool IsInProject = false;
  for (const StackStep &Step : Steps) {
    if (Step.Calls.empty() || Step.Calls.front().From->InSystemHeader)
      continue;
    const bool ReturnsBlock =
        llvm::all_of(Step.Calls, [](const SourceCall &Each) {
          return Each.Site->ReturnsPointer;
        });
    // A container that the project has written works for its user's member.
    const bool IsInTemplate = Step.Calls.front().From->IsInstance;
    if (IsInProject && !ReturnsBlock)
      break;
    const StringRef Holder = holderOf(Step.Calls);
    if (Holder.contains("::") && !IsInTemplate)
      return Holder.str();
    IsInProject = !IsInTemplate;
  }
  return "";
}

static Error explainForeignProfile(const Profile &Run) {
  for (const Reason &BlindSpot : Run.BlindSpots)
    if (BlindSpot.Is != Code::ProfileEndsEarly)
      return fail(BlindSpot);
  // The C library may have line tables of its own, but it has no `main`.
  const auto Main = llvm::find_if(Run.Frames, [](const Frame &F) {
    return F.Function == "main" && !F.File.empty();
  });
  if (Main != Run.Frames.end())
    return createStringError(formatv("the profile is of other sources: '{0}' "
                                     "starts in {1}, and none of its frames "
                                     "is in the files that were analysed; give "
                                     "that program's files or database",
                                     Run.Command, Main->File));
  return createStringError(formatv("the profile of '{0}' has no lines of the "
                                   "files that were analysed; build it with "
                                   "-g (for DHAT and Clang, -gdwarf-4), do not "
                                   "strip it, and profile the program "
                                   "itself, not a script that starts it",
                                   Run.Command));
}

Expected<Attribution> attribute(const Profile &Run, const Program &Source,
                                StringRef Triple, StringRef Root,
                                Sizer &Sizes) {
  CallIndex Calls(Source, Triple, Run, Root);
  if (!Calls.reachesProject())
    return explainForeignProfile(Run);
  Attribution Result;
  Ledger Rest;
  std::map<StringRef, Problem> Changed;
  for (const auto &[File, Line] : Calls.staleFiles())
    Changed[File] = {because(Code::ProfileLineMoved), {File.str(), Line}};
  for (const Profile::Stack &Stack : Run.Stacks) {
    const SmallVector<StackStep, 0> Steps = Calls.resolve(Stack);
    for (const Blocks &Live : Stack.Live) {
      std::variant<Holding, NoType> Found =
          findType(Steps, Live, Source, Sizes);
      if (auto *Typed = std::get_if<Holding>(&Found)) {
        Typed->Member = findMember(Steps);
        Result.Held.push_back(std::move(*Typed));
        continue;
      }
      const NoType &Why = std::get<NoType>(Found);
      Rest.add(Steps, Why, Live.Bytes);
      const StackStep *Nearest = Why.Chooser ? Why.Chooser : nearestStep(Steps);
      Result.Held.push_back(
          {.Contents = {},
           .Extent = Live,
           .Where = {},
           .Function = Nearest ? scopedNameIn(Nearest->Function) : "",
           // The member that happens to cause a chunk does not own it.
           .Member = Why.Kind == Untyped::Pool ? "" : findMember(Steps),
           .Kind = Why.Kind});
      if (Why.Contradiction)
        Changed.try_emplace(
            Why.Chooser->File,
            because(Code::ProfileSizeDiffers, std::to_string(Why.Contradiction),
                    std::to_string(Live.meanSize())),
            Location{Why.Chooser->File.str(), Why.Chooser->Line});
    }
  }
  Result.Rest = Rest.take();
  llvm::append_range(Result.Problems, llvm::make_second_range(Changed));
  return Result;
}

} // namespace padlint
