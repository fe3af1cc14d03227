// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Selection.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

Selection selectChanges(ArrayRef<Proposal> Proposals, Admitted Level,
                        const Prototype &Unchanged,
                        LayoutEvaluator &Evaluator) {
  auto IsAllowed = [&](const FieldForm &How) {
    return Level == Admitted::All ||
           (How.narrows() && How.IsWritable &&
            (Level == Admitted::Writable || How.Caveat.empty()));
  };
  std::vector<Choice> All;
  for (const Proposal &Each : Proposals)
    if (const FieldForm *Smallest = llvm::find_if(Each.Forms, IsAllowed);
        Smallest != Each.Forms.end())
      All.push_back({&Each, Smallest});
  const uint64_t Least =
      All.empty() ? Unchanged.Total : Evaluator.build(All).Total;
  if (Least >= Unchanged.Total)
    return {{}, Unchanged};

  auto Serves = [&](ArrayRef<Choice> Choices) {
    const Prototype &Trial = Evaluator.build(Choices, Least);
    return Trial.Total <= Least &&
           llvm::all_of_zip(Trial.Sizes, Unchanged.Sizes, std::less_equal<>());
  };
  // The shortest start of the list that serves.
  const ArrayRef<Choice> Ends = ArrayRef(All).drop_back();
  const Choice *Enough = llvm::partition_point(Ends, [&](const Choice &Last) {
    return !Serves({Ends.begin(), &Last + 1});
  });
  const size_t Count = Enough - Ends.begin() + 1;
  std::vector<Choice> Chosen = ArrayRef(All).take_front(Count).vec();
  for (const size_t Index : llvm::reverse(llvm::seq(Count))) {
    std::vector<Choice> Fewer = Chosen;
    Fewer.erase(Fewer.begin() + Index);
    if (Serves(Fewer))
      Chosen = std::move(Fewer);
  }
  if (!Serves(Chosen))
    return {{}, Unchanged};

  for (Choice &Each : Chosen) {
    const FieldForm *Smaller =
        std::exchange(Each.How, &Each.What->Forms.back());
    if (Each.How != Smaller && (!IsAllowed(*Each.How) || !Serves(Chosen)))
      Each.How = Smaller;
  }
  return {Chosen, Evaluator.build(Chosen)};
}

} // namespace padlint
