// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/PaddingFinding.h"
#include "lint/Check.h"
#include "order/FewestMoves.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static std::string heapNote(const Entry &Before, const Arrangement &After) {
  if (Before.HasTrailingData)
    return "it has trailing data, so it has no single heap size; 'padlint "
           "census' prices its real blocks";
  if (Before.ObjC && Before.ObjC->LowerBound)
    return formatv("both sizes are lower bounds, and the heap saving is "
                   "unknown: '{0}' may have ivars that are out of sight; give "
                   "its size with --superclass-size={0}=N",
                   Before.ObjC->Unseen);
  std::string Note = formatv("16-byte heap bucket {0} -> {1}", Before.Bucket16,
                             After.Bucket16);
  if (Before.Heap.Allocator != nameOf(Allocator::Bucket16))
    Note += formatv("; {0} {1} -> {2}", Before.Heap.Allocator,
                    Before.Heap.Footprint, After.Heap.Footprint);
  return Note;
}

/// The moves of \p Plan, such as "b after a".
static std::vector<std::string> listMoves(const Reordering &Plan) {
  const std::vector<bool> Moved = findMoved(Plan.Order);
  std::vector<std::string> Moves;
  std::string Place = "first";
  for (const unsigned Item : Plan.Order) {
    const Field &F = *Plan.Fields[Item];
    if (F.closesSection())
      continue;
    if (Moved[Item])
      Moves.push_back(F.Name + " " + Place);
    Place = "after " + F.Name;
  }
  return Moves;
}

static void addOrderNotes(const Suggestion &Better, const Reordering &Plan,
                          Finding &Into) {
  // In a long record the few moves say more than the whole order.
  constexpr size_t LongestListed = 16;
  const bool ListMoves = Better.Order.size() > LongestListed &&
                         Plan.Declare.empty() &&
                         size_t{2} * Plan.Moves < Better.Order.size();
  Into.addNote(
      formatv("order: {0}{1} (moves {2})", ListMoves ? "put " : "",
              llvm::join(ListMoves ? listMoves(Plan) : Better.Order, ", "),
              countOf(Plan.Moves, "field")));
  if (Plan.Declare.empty())
    return;
  std::string Note = "declare in the @implementation's braces:";
  for (const Field *F : Plan.Declare)
    if (F->ObjC)
      Note += " " + F->ObjC->Declaration;
  Into.addNote(std::move(Note));
}

static std::string listShrinking(ArrayRef<Dependent> Records) {
  constexpr size_t MostListed = 3;
  std::vector<std::string> Parts;
  for (const Dependent &R : Records.take_front(MostListed))
    Parts.push_back(formatv("'{0}' {1} -> {2}", R.Name, R.Size, R.NewSize));
  if (Records.size() > MostListed)
    Parts.push_back(formatv("and {0} more", Records.size() - MostListed));
  return llvm::join(Parts, ", ");
}

Finding describePadding(const Entry &Worst, const Suggestion &Better,
                        ArrayRef<Entry> Layouts, const Reordering &Plan,
                        ArrayRef<Dependent> Embedders) {
  Finding Result = findingAbout(Rule::Padding, Worst);
  Result.Message = formatv("'{0}' is {1}{2} bytes and fits in {3}", Worst.Name,
                           Worst.qualifier(), Worst.Size, Better.Size);
  Result.Bytes = Worst.saving();
  Result.HeapBytes = Worst.heapSaving();
  Result.HasTrailingData = Worst.HasTrailingData;
  Result.IsHeapUnknown = Worst.isLowerBound();
  Result.addNote(heapNote(Worst, Better));
  addOrderNotes(Better, Plan, Result);

  if (!Better.Minimal)
    Result.addNote(
        "the search reached its limit, so a smaller order may exist");
  if (Layouts.size() > 1) {
    const bool SeveralTargets = llvm::any_of(
        Layouts, [&](const Entry &E) { return E.Triple != Worst.Triple; });
    Result.addNote(formatv(
        "{0}the order shrinks {1} of its {2} layouts and grows none",
        SeveralTargets ? "sizes are for " + Worst.Triple + "; " : "",
        llvm::count_if(Layouts, [](const Entry &E) { return E.saving(); }),
        Layouts.size()));
  }
  if (!Embedders.empty())
    Result.addNote("also shrinks " + listShrinking(Embedders));
  return Result;
}

Finding describeTail(const Entry &Class, const Suggestion &Better,
                     const Reordering &Plan, ArrayRef<Dependent> Subclasses) {
  Finding Result = findingAbout(Rule::Padding, Class);
  const Dependent &Best = Subclasses.front();
  Result.Message = formatv(
      "'{0}' could leave a tail in which its subclass '{1}' shrinks from "
      "{2} bytes to {3}",
      Class.Name, Best.Name, Best.Size, Best.NewSize);
  Result.Bytes = Best.Size - Best.NewSize;
  Result.HeapBytes = Best.HeapSaving.value_or(0);
  Result.IsHeapUnknown = !Best.HeapSaving;
  addOrderNotes(Better, Plan, Result);
  if (Subclasses.size() > 1)
    Result.addNote("also shrinks " + listShrinking(Subclasses.drop_front()));
  return Result;
}

} // namespace padlint
