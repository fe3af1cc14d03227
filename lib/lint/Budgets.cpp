// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Budgets.h"

namespace padlint {

std::optional<Finding> checkBudgets(ArrayRef<Entry> Layouts,
                                    ArrayRef<Budget> Budgets) {
  std::optional<Finding> Worst;
  auto Report = [&](const Entry &E, uint64_t Missed,
                    const std::string &Complaint) {
    if (Worst && Worst->Bytes >= Missed)
      return;
    Finding &F = Worst.emplace();
    F.Broken = Rule::Budget;
    F.RecordName = E.Name;
    F.Subject = E.writtenName();
    F.Where = E.Where;
    F.Message = formatv("'{0}' is {1}{2} bytes, {3}", E.Name, E.qualifier(),
                        E.Size, Complaint);
    F.Bytes = Missed;
    if (Layouts.front().Triple != Layouts.back().Triple)
      F.Notes.push_back("the size is for " + E.Triple);
  };

  for (const Entry &E : Layouts) {
    for (const Budget &B : Budgets) {
      if (!B.Records.matchesRecord(E))
        continue;
      if (B.MaxSize && E.Size > *B.MaxSize)
        Report(E, E.Size - *B.MaxSize,
               formatv("over its budget of {0}", *B.MaxSize));
      if (B.MaxBucket && E.Bucket16 > *B.MaxBucket)
        Report(E, E.Bucket16 - *B.MaxBucket,
               formatv("in heap bucket {0}, over its budget of {1}", E.Bucket16,
                       *B.MaxBucket));
      if (B.ExactSize && E.Size != *B.ExactSize)
        Report(E, llvm::AbsoluteDifference(E.Size, *B.ExactSize),
               formatv("but must be exactly {0}", *B.ExactSize));
    }
  }
  return Worst;
}

} // namespace padlint
