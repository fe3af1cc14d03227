// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the changes that take more than a new declaration.

#include "advice/Subject.h"
#include "lint/Deliberate.h"
#include "rules/TypeLayout.h"

namespace padlint {

static TypeLayout extentOf(const Field &F, const Subject &S,
                           const AdviceContext &Around) {
  return layOutType(F.Ty, Around.Source.targetOf(S.Written),
                    Around.Layouts.engine());
}

static bool isRead(ValueKey Key, const Usage &Known) {
  return Known.find(Key, ValueUse::Read) ||
         Known.find(Key, ValueUse::Addressed);
}

static void addUnusedFields(const Subject &S, const AdviceContext &Around,
                            std::vector<Proposal> &Into) {
  const Usage &Known = Around.Known;
  // Where most fields are never read, the reader is out of sight.
  const size_t ReadCount =
      llvm::count_if(S.Written.Fields, [&](const Field &F) {
        return F.isUnnamed() || isRead(S.keyOf(F), Known);
      });
  if (!Around.Project.caveatOf(S.Written.Where.File).empty() ||
      2 * ReadCount < S.Written.Fields.size())
    return;
  for (const Field *F : S.Free) {
    const ValueKey Key = S.keyOf(*F);
    const FieldTraits Traits = Known.traitsOf(Key);
    // An array may be room that pointers reach, and a first member a header.
    const bool IsRoom = F->Ty.outerLayer() || (F == &S.Written.Fields.front() &&
                                               F->Ty.Core == Type::Record);
    if (Traits.IsFixed || Traits.IsWanted || IsRoom || namesFiller(F->Name) ||
        isRead(Key, Known) ||
        Around.Project.findUnparsed(F->Name, S.Written.Where.File))
      continue;
    const std::set<StringRef> Writers = Known.writersOf(Key);
    const std::string Work =
        Writers.empty()
            ? "its initializers must go too"
            : formatv("its stores must go too, as in '{0}'", *Writers.begin())
                  .str();
    Into.push_back({StepKind::UnusedField,
                    {F->Name},
                    {{.Action = "remove it, since nothing reads it",
                      .Caveat = S.Caveat.empty() ? Work : S.Caveat}},
                    F->BitWidth.value_or(extentOf(*F, S, Around).Size)});
  }
}

static void addOptionals(const Subject &S, const AdviceContext &Around,
                         std::vector<Proposal> &Into) {
  std::vector<Proposal> Found;
  for (const Field *F : S.Free) {
    if (F->Ty.Core != Type::Record || F->Ty.outerLayer() ||
        !llvm::is_contained<StringRef>(
            {"std::optional", "absl::optional", "boost::optional",
             "llvm::Optional"},
            Around.Source.record(F->Ty.Value).TemplateName))
      continue;
    // The flag takes one step of the alignment.
    const TypeLayout Whole = extentOf(*F, S, Around);
    if (Whole.Align > ByteBits && Whole.Size <= 2 * Whole.Align)
      Found.push_back({StepKind::OptionalFlags,
                       {F->Name},
                       {{.Action = "store each value, and beside the others a "
                                   "flag that says whether it is set",
                         .Caveat = "their users must test the flags"}},
                       Whole.Align - ByteBits});
  }
  if (Found.size() > 1)
    llvm::append_range(Into, Found);
}

namespace {

struct Hole {
  RecordId Base = 0;
  /// In bits, from the start of the base.
  uint64_t Begin = 0;
  uint64_t End = 0;
};

} // namespace

/// Where the first member that any derived class puts after \p Base's own data
/// starts, from the start of \p Base.
static uint64_t endOfFreeTail(RecordId Base, uint64_t DataEnd,
                              const AdviceContext &Around) {
  LayoutEngine &Engine = Around.Layouts.engine();
  uint64_t End = Engine.layout(Base).Size;
  for (const RecordId Class : Around.Derived.lookup(Base)) {
    const ArrayRef<Slot> Slots = Engine.layout(Class).Slots;
    const Slot *Own = llvm::find_if(Slots, [&](const Slot &Part) {
      return Part.Kind == SlotKind::Base && Part.Subject == Base;
    });
    // What a class without data leaves free, its own heirs may take.
    if (Own == Slots.end() ||
        (Own == &Slots.back() && Around.Derived.contains(Class)))
      return DataEnd;
    for (const Slot &Part : Slots)
      if (&Part != Own && Part.Size && Part.Offset >= Own->Offset + DataEnd)
        End = std::min(End, Part.Offset - Own->Offset);
  }
  return End;
}

static void addHolesOfBases(const Record &Class, const AdviceContext &Around,
                            SmallVectorImpl<Hole> &Into) {
  for (const Base &Parent : Class.bases()) {
    const Record &R = Around.Source.record(Parent.Id);
    if (Parent.Virtual || R.isEmptyClass() ||
        llvm::is_contained(llvm::map_range(Into, std::mem_fn(&Hole::Base)),
                           Parent.Id))
      continue;
    addHolesOfBases(R, Around, Into);
    if (Around.Obstacles.contains(R.Site) ||
        Around.FilledBases.contains(R.Site) || !R.TemplateName.empty())
      continue;
    uint64_t End = 0;
    for (const Slot &Part : Around.Layouts.engine().layout(Parent.Id).Slots) {
      if (Part.Offset > End)
        Into.push_back({Parent.Id, End, Part.Offset});
      End = std::max(End, Part.Offset + Part.Size);
    }
    Into.push_back({Parent.Id, End, endOfFreeTail(Parent.Id, End, Around)});
  }
}

static void addMovesIntoBases(const Subject &S, const AdviceContext &Around,
                              std::vector<Proposal> &Into) {
  SmallVector<Hole> Holes;
  if (S.Records.size() == 1 || S.Written.TemplateName.empty())
    addHolesOfBases(S.Written, Around, Holes);
  for (const Field *F : S.Free) {
    const TypeLayout Extent = extentOf(*F, S, Around);
    if (F->BitWidth || !Extent.Size ||
        Around.Known.traitsOf(S.keyOf(*F)).IsWanted)
      continue;
    auto *Room = llvm::find_if(Holes, [&](const Hole &Each) {
      return llvm::alignTo(Each.Begin, Extent.Align) + Extent.Size <= Each.End;
    });
    if (Room == Holes.end())
      continue;
    Room->Begin = llvm::alignTo(Room->Begin, Extent.Align) + Extent.Size;
    const std::string &Name = Around.Source.record(Room->Base).Name;
    Into.push_back({StepKind::IntoBase,
                    {F->Name},
                    {{.Action = formatv(
                          "move it into '{0}', where it fills padding", Name),
                      .Caveat = formatv("every '{0}' then has it", Name)}},
                    Extent.Size,
                    Around.Source.record(Room->Base).Site});
  }
}

static void addColdFields(const Subject &S, const AdviceContext &Around,
                          std::vector<Proposal> &Into) {
  const uint64_t PointerBits = Around.Source.targetOf(S.Written).pointer().Size;
  for (const ColdField &Cold : Around.Cold)
    for (const Field *F : S.Free)
      if (Cold.Field == F->Name && Cold.Record == S.Written.Name &&
          Cold.File == S.Written.Where.File)
        Into.push_back(
            {StepKind::ColdField,
             {F->Name},
             {{.Action = "put it behind a pointer, since " + Cold.Evidence,
               .Caveat = "the run must be a typical one"}},
             extentOf(*F, S, Around).Size - PointerBits});
}

void addRestructurings(const Subject &S, const AdviceContext &Around,
                       std::vector<Proposal> &Into) {
  // Key-value coding reads an ivar by its name.
  if (!S.Written.ObjC)
    addUnusedFields(S, Around, Into);
  addOptionals(S, Around, Into);
  addMovesIntoBases(S, Around, Into);
  addColdFields(S, Around, Into);
  if (llvm::any_of(S.Limits.Facts, std::mem_fn(&OrderFact::IsOfLifetimes)))
    Into.push_back(
        {StepKind::ConstructionOrder,
         {},
         {{.Action = "a smaller order needs them to pass each other",
           .Caveat =
               "their constructors and destructors then run in another order"}},
         UINT32_MAX});
}

} // namespace padlint
