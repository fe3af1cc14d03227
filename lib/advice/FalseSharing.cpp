// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the atomics and locks that separate functions write on one cache line.

#include "advice/Subject.h"
#include "llvm/ADT/SetOperations.h"

namespace padlint {

std::vector<AdviceStep> findFalseSharing(const Subject &S, RecordId Id,
                                         const AdviceContext &Around) {
  const Record &R = Around.Source.record(Id);
  const uint64_t LineBytes = Around.Source.targetOf(R).cacheLineBytes();
  struct Contender {
    const Field *F;
    uint64_t Line;
    std::set<StringRef> Writers;
  };
  std::vector<Contender> All;
  for (const Slot &Part : Around.Layouts.layout(Id).Slots)
    if (const Field *F =
            Part.Kind == SlotKind::Field ? &R.Fields[Part.Subject] : nullptr;
        F && F->IsSynchronizer)
      All.push_back({F, Part.Offset / ByteBits / LineBytes,
                     Around.Known.writersOf(S.keyOf(*F))});

  std::vector<AdviceStep> Steps;
  std::set<uint64_t> Told;
  for (const auto &[Index, First] : llvm::enumerate(All)) {
    for (const Contender &Second : llvm::drop_begin(All, Index + 1)) {
      const std::set<StringRef> OnlyFirst =
          llvm::set_difference(First.Writers, Second.Writers);
      const std::set<StringRef> OnlySecond =
          llvm::set_difference(Second.Writers, First.Writers);
      // One function may set both up, and another tear both down.
      if (First.Line != Second.Line || OnlyFirst.empty() ||
          OnlySecond.empty() || First.Writers.size() - OnlyFirst.size() > 2 ||
          !Told.insert(First.Line).second)
        continue;
      Steps.push_back(
          {{First.F->Name, Second.F->Name},
           formatv("'{0}' writes one and '{1}' the other, on one {2}-byte "
                   "cache line; if those run at once in different threads, "
                   "align each to {2}, which costs bytes",
                   *OnlyFirst.begin(), *OnlySecond.begin(), LineBytes),
           StepKind::FalseSharing});
    }
  }
  return Steps;
}

} // namespace padlint
