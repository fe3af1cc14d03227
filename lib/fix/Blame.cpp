// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Blame.h"
#include "llvm/ADT/BitVector.h"

namespace padlint {

namespace {
/// The candidates of which one at least causes a fault.
struct Suspects {
  /// Indices into the batch.
  std::vector<size_t> Left;
  Cause Fault;
};
} // namespace

static std::vector<size_t> findSuspects(ArrayRef<Candidate> Batch,
                                        const Discrepancy &D,
                                        const Trial &Result) {
  auto Select = [&](auto Test) {
    std::vector<size_t> Found;
    for (const auto &[Index, C] : llvm::enumerate(Batch))
      if (Test(C))
        Found.push_back(Index);
    return Found;
  };
  std::vector<size_t> Found = Select([&](const Candidate &C) {
    return C.Subject->RecordName == D.RecordName;
  });
  // A wrong value shows in the lists around it too, so a name proves little
  // there.
  if (!Found.empty() && D.Found.Why.Is != Code::ChangesValues)
    return Found;

  SmallVector<const FailedJob *> Users;
  for (const FailedJob &Failed : Result.Failures)
    if (!Failed.FilesRead || Failed.FilesRead->contains(D.Found.Where.File))
      Users.push_back(&Failed);
  Found = Select([&](const Candidate &C) {
    return llvm::any_of(
               C.Edits,
               [&](const Edit &E) {
                 return E.File == D.Found.Where.File ||
                        llvm::any_of(Users, [&](const FailedJob *Failed) {
                          return !Failed->FilesRead ||
                                 Failed->FilesRead->contains(E.File);
                        });
               }) ||
           C.Subject->RecordName == D.RecordName;
  });
  return Found.empty() ? Select([](const Candidate &) { return true; }) : Found;
}

/// Groups that share no candidate. Any other suspect is marked in \p Withheld,
/// and waits for a later round.
static std::vector<Suspects> groupSuspects(ArrayRef<Candidate> Batch,
                                           const Trial &First,
                                           llvm::BitVector &Withheld) {
  std::vector<Suspects> Groups;
  llvm::BitVector Grouped(Batch.size());
  for (const Discrepancy &D : First.Found) {
    std::vector<size_t> Found = findSuspects(Batch, D, First);
    const bool IsApart =
        llvm::none_of(Found, [&](size_t Index) { return Grouped.test(Index); });
    for (const size_t Index : Found)
      (IsApart ? Grouped : Withheld).set(Index);
    if (IsApart)
      Groups.push_back({std::move(Found), D.Found});
  }
  Withheld.reset(Grouped);
  return Groups;
}

/// Keeps the half of \p Group that is at fault, given the \p Faults that its
/// first half has.
static void narrow(Suspects &Group, const std::map<size_t, Cause> &Faults,
                   llvm::BitVector &Withheld) {
  const auto Middle = Group.Left.begin() + (Group.Left.size() / 2);
  const auto Faulty =
      std::find_if(Group.Left.begin(), Middle,
                   [&](size_t Index) { return Faults.contains(Index); });
  if (Faulty != Middle) {
    Group.Fault = Faults.at(*Faulty);
    Group.Left.erase(Middle, Group.Left.end());
    return;
  }
  Group.Left.erase(Group.Left.begin(), Middle);
  for (const size_t Index : Group.Left)
    Withheld.reset(Index);
}

Expected<std::map<RecordKey, Cause>> blame(ArrayRef<Candidate> Batch,
                                           const Trial &First, TryBatch Try) {
  llvm::BitVector Withheld(Batch.size());
  std::vector<Suspects> Groups = groupSuspects(Batch, First, Withheld);
  std::map<RecordKey, Cause> Guilty;
  for (;;) {
    for (const Suspects &Group : Groups) {
      for (const size_t Index :
           llvm::drop_begin(Group.Left, Group.Left.size() / 2))
        Withheld.set(Index);
      if (Group.Left.size() == 1)
        Guilty.try_emplace(keyOf(*Batch[Group.Left.front()].Subject),
                           Group.Fault);
    }
    std::erase_if(Groups,
                  [](const Suspects &Group) { return Group.Left.size() == 1; });
    if (Groups.empty())
      return Guilty;

    std::vector<Candidate> Part;
    for (const auto &[Index, C] : llvm::enumerate(Batch))
      if (!Withheld.test(Index))
        Part.push_back(C);
    Expected<Trial> Result = Try(Part);
    if (!Result)
      return Result.takeError();
    std::map<size_t, Cause> Faults;
    for (const Discrepancy &D : Result->Found)
      for (const size_t Index : findSuspects(Batch, D, *Result))
        Faults.try_emplace(Index, D.Found);
    for (Suspects &Group : Groups)
      narrow(Group, Faults, Withheld);
  }
}

} // namespace padlint
