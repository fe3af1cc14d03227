// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-budget: a record misses the size that the settings allow it.

#include "lint/Check.h"

namespace padlint {

namespace {
struct Miss {
  uint64_t Bytes = 0;
  /// The footprint that the budget allows.
  uint64_t Footprint = 0;
  std::string Complaint;
  /// Of a budget for some fields: its key and their names.
  std::string Topic = {};
};

struct LineSpan {
  StringRef Name;
  uint64_t First = 0;
  uint64_t Last = 0;
};

class BudgetCheck final : public Check {
public:
  using Check::Check;

  void check(Definition &D) override;

private:
  /// What \p R would cost the heap if it had \p Size bytes.
  uint64_t footprintAt(const Record &R, uint64_t Size) const;
  SmallVector<Miss, 1> findMisses(const Record &R, const Entry &E,
                                  const Budget &B) const;
};

} // namespace

uint64_t BudgetCheck::footprintAt(const Record &R, uint64_t Size) const {
  Arrangement Priced;
  Context.Entries.price(R, Size, /*Align=*/1, Priced);
  return Priced.Heap.Footprint;
}

/// The first and last cache line of each of \p Names, for an object that starts
/// on a line. A name that \p E lacks is a miss.
static SmallVector<LineSpan> findLines(const Entry &E,
                                       ArrayRef<std::string> Names,
                                       uint64_t LineBytes,
                                       SmallVectorImpl<Miss> &Misses) {
  SmallVector<LineSpan> Spans;
  for (const std::string &Name : Names) {
    const auto Found = std::ranges::find(E.Members, Name, &Member::Name);
    if (Found == E.Members.end())
      Misses.push_back({1, E.Heap.Footprint,
                        "and has no field '" + Name + "' for its budget",
                        "no field " + Name});
    else
      Spans.push_back({Name, Found->OffsetBits / ByteBits / LineBytes,
                       (std::max(Found->endBits(), Found->OffsetBits + 1) - 1) /
                           ByteBits / LineBytes});
  }
  return Spans;
}

static void addLineMisses(const Entry &E, const Budget &B, uint64_t LineBytes,
                          SmallVectorImpl<Miss> &Misses) {
  const SmallVector<LineSpan> Together =
      findLines(E, B.SameLine, LineBytes, Misses);
  for (const LineSpan &Each : Together)
    if (Each.First != Together.front().First || Each.Last != Each.First)
      Misses.push_back(
          {LineBytes, E.Heap.Footprint,
           formatv(
               "and '{0}' is not on the {1}-byte cache line where '{2}' starts",
               Each.Name, LineBytes, Together.front().Name),
           formatv("same-line {0}", Each.Name)});

  const SmallVector<LineSpan> Apart =
      findLines(E, B.SeparateLines, LineBytes, Misses);
  for (const auto &[Index, Each] : llvm::enumerate(Apart))
    for (const LineSpan &Other : llvm::drop_begin(Apart, Index + 1))
      if (Each.First <= Other.Last && Other.First <= Each.Last)
        Misses.push_back(
            {LineBytes, E.Heap.Footprint,
             formatv("and '{0}' and '{1}' share a {2}-byte cache line",
                     Each.Name, Other.Name, LineBytes),
             formatv("separate-lines {0} {1}", Each.Name, Other.Name)});
}

SmallVector<Miss, 1> BudgetCheck::findMisses(const Record &R, const Entry &E,
                                             const Budget &B) const {
  SmallVector<Miss, 1> Misses;
  if (B.MaxSize && E.Size > *B.MaxSize)
    Misses.push_back({E.Size - *B.MaxSize, footprintAt(R, *B.MaxSize),
                      formatv("over its budget of {0}", *B.MaxSize)});
  if (B.MaxBucket && E.Bucket16 > *B.MaxBucket)
    Misses.push_back({E.Bucket16 - *B.MaxBucket, footprintAt(R, *B.MaxBucket),
                      formatv("in heap bucket {0}, over its budget of {1}",
                              E.Bucket16, *B.MaxBucket)});
  if (B.MaxFootprint && E.Heap.Footprint > *B.MaxFootprint)
    Misses.push_back(
        {E.Heap.Footprint - *B.MaxFootprint, *B.MaxFootprint,
         formatv("with a {0} footprint of {1}, over its budget of {2}",
                 E.Heap.Allocator, E.Heap.Footprint, *B.MaxFootprint)});
  if (B.ExactSize &&
      (E.isLowerBound() ? E.Size > *B.ExactSize : E.Size != *B.ExactSize))
    Misses.push_back({llvm::AbsoluteDifference(E.Size, *B.ExactSize),
                      footprintAt(R, *B.ExactSize),
                      formatv("but must be exactly {0}", *B.ExactSize)});

  const uint64_t LineBytes = Context.Source.targetOf(R).cacheLineBytes();
  if (B.MaxLines && E.Size > *B.MaxLines * LineBytes)
    Misses.push_back(
        {E.Size - (*B.MaxLines * LineBytes),
         footprintAt(R, *B.MaxLines * LineBytes),
         formatv("on {0}, over its budget of {1}",
                 countOf(llvm::divideCeil(E.Size, LineBytes), "cache line"),
                 *B.MaxLines)});
  addLineMisses(E, B, LineBytes, Misses);
  return Misses;
}

/// Each topic has one finding, for the layout that misses its budget by the
/// most. So a baseline that hides one hides no other.
void BudgetCheck::check(Definition &D) {
  const Settings &Config = Context.Config;
  std::map<std::string, Finding> Worst;
  auto Consider = [&](const Entry &E, const Miss &Missed) {
    Finding &F = Worst[Missed.Topic];
    if (F.Bytes >= Missed.Bytes)
      return;
    F = findingAbout(Rule::Budget, E);
    if (!Missed.Topic.empty())
      F.Subject += " (" + Missed.Topic + ")";
    F.Message = formatv("'{0}' is {1}{2} bytes, {3}", E.Name, E.qualifier(),
                        E.Size, Missed.Complaint);
    F.Bytes = Missed.Bytes;
    F.HeapBytes =
        E.Heap.Footprint - std::min(E.Heap.Footprint, Missed.Footprint);
    if (D.Entries.front().Triple != D.Entries.back().Triple)
      F.addNote("the size is for " + E.Triple);
  };
  for (const auto [Id, E] : llvm::zip_equal(D.Records, D.Entries))
    for (const Budget &B : Config.Budgets)
      if (Config.selects(E, Context.Source) && B.Records.matchesRecord(E))
        for (const Miss &Missed : findMisses(Context.Source.record(Id), E, B))
          Consider(E, Missed);
  for (Finding &F : llvm::make_second_range(Worst))
    Context.report(std::move(F));
}

std::unique_ptr<Check> makeBudgetCheck(const CheckContext &Context) {
  return std::make_unique<BudgetCheck>(Context);
}

} // namespace padlint
