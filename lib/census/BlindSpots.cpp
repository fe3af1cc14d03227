// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/BlindSpots.h"

#include "model/Text.h"

namespace padlint {

/// The first call of one of \p Names, in a function that calls none of \p
/// Unless.
static std::optional<Cause> findCall(const Program &Source, Code Problem,
                                     ArrayRef<StringRef> Names,
                                     ArrayRef<StringRef> Unless = {}) {
  std::optional<Cause> First;
  for (const Caller &Function : llvm::make_second_range(Source.Callers)) {
    auto Find = [&](ArrayRef<StringRef> Wanted) {
      return llvm::find_if(Function.Calls, [&](const CallSite &Site) {
        return llvm::is_contained(Wanted, Site.CalleeName);
      });
    };
    const auto Site = Find(Names);
    if (Site == Function.Calls.end() || Find(Unless) != Function.Calls.end())
      continue;
    const Cause Found{
        because(Problem, Site->CalleeName),
        {Site->File.empty() ? Function.File : Site->File, Site->FirstLine}};
    First = std::min(First.value_or(Found), Found);
  }
  return First;
}

static void addBlindSpotsOfHeaptrack(const Profile &Run, const Program &Source,
                                     std::vector<Cause> &Into) {
  const bool SeesNew = llvm::any_of(Run.Frames, [](const Frame &F) {
    return F.Function.starts_with("operator new");
  });
  if (Run.Heap && !SeesNew &&
      findCall(Source, Code::HiddenNew,
               {"operator new", "operator new[]", "__builtin_operator_new"}))
    Into.push_back({because(Code::HiddenNew, nameOf(*Run.Heap))});

  // A child that starts another program has no heap of ours.
  for (const std::optional<Cause> &Found :
       {findCall(Source, Code::HiddenChild, {"fork", "daemon"},
                 {"execl", "execle", "execlp", "execv", "execve", "execvp",
                  "execvpe"}),
        findCall(Source, Code::HiddenMemalign, {"memalign", "pvalloc"})})
    if (Found)
      Into.push_back(*Found);
}

std::vector<Cause> findBlindSpots(const Profile &Run, const Program &Source,
                                  uint64_t SeenBytes) {
  // The stacks, the libraries' data and the profiler's own tables.
  constexpr uint64_t Unexplained = 32 << 20;
  std::vector<Cause> Found;
  if (Run.ResidentBytes > (2 * SeenBytes) + Unexplained)
    Found.push_back({because(Code::HiddenResident, grouped(Run.ResidentBytes),
                             grouped(SeenBytes))});
  for (const Reason &Each : Run.BlindSpots)
    Found.push_back({Each});
  if (Run.Tool == Profiler::Heaptrack)
    addBlindSpotsOfHeaptrack(Run, Source, Found);
  return Found;
}

bool hidesMostOfHeap(const Reason &BlindSpot) {
  return llvm::is_contained({Code::HiddenAllocator, Code::HiddenNew,
                             Code::HiddenResident, Code::ProfileCutShort,
                             Code::ProfileLineMoved, Code::ProfileSizeDiffers},
                            BlindSpot.Is);
}

} // namespace padlint
