// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-budget: a record misses the size that the settings allow it.

#include "lint/Check.h"

namespace padlint {

namespace {
class BudgetCheck final : public Check {
public:
  using Check::Check;

  void check(Definition &D) override;
};
} // namespace

/// There is one finding, for the layout that misses a budget by the most.
void BudgetCheck::check(Definition &D) {
  const Settings &Config = Context.Config;
  std::optional<Finding> Worst;
  auto Miss = [&](const Entry &E, uint64_t Bytes,
                  const std::string &Complaint) {
    if (Worst && Worst->Bytes >= Bytes)
      return;
    Finding &F = Worst.emplace(findingAbout(Rule::Budget, E));
    F.Message = formatv("'{0}' is {1}{2} bytes, {3}", E.Name, E.qualifier(),
                        E.Size, Complaint);
    F.Bytes = Bytes;
    if (D.Entries.front().Triple != D.Entries.back().Triple)
      F.addNote("the size is for " + E.Triple);
  };

  for (const Entry &E : D.Entries) {
    for (const Budget &B : Config.Budgets) {
      if (!Config.selects(E) || !B.Records.matchesRecord(E))
        continue;
      if (B.MaxSize && E.Size > *B.MaxSize)
        Miss(E, E.Size - *B.MaxSize,
             formatv("over its budget of {0}", *B.MaxSize));
      if (B.MaxBucket && E.Bucket16 > *B.MaxBucket)
        Miss(E, E.Bucket16 - *B.MaxBucket,
             formatv("in heap bucket {0}, over its budget of {1}", E.Bucket16,
                     *B.MaxBucket));
      if (B.ExactSize && E.Size != *B.ExactSize)
        Miss(E, llvm::AbsoluteDifference(E.Size, *B.ExactSize),
             formatv("but must be exactly {0}", *B.ExactSize));
    }
  }
  if (Worst)
    Context.report(std::move(*Worst));
}

std::unique_ptr<Check> makeBudgetCheck(const CheckContext &Context) {
  return std::make_unique<BudgetCheck>(Context);
}

} // namespace padlint
