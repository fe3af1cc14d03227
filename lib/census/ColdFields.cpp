// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/ColdFields.h"

namespace padlint {

/// Fewer objects say little about the next run.
static constexpr uint64_t FewestObjects = 100;

/// The containers that have a block if, and only if, they have had elements.
static bool allocatesOnDemand(const Record &Container) {
  return llvm::is_contained<StringRef>(
      {"std::vector", "std::list", "std::map", "std::multimap", "std::set",
       "std::multiset", "std::unordered_map", "std::unordered_multimap",
       "std::unordered_set", "std::unordered_multiset"},
      Container.TemplateName);
}

/// The element's name in that of \p Container, as `int` in `std::set<int>`.
static StringRef firstArgumentOf(const Record &Container) {
  return StringRef(Container.Name).split('<').second.take_until([](char C) {
    return C == ',' || C == '<' || C == '>';
  });
}

/// At most so many objects have elements in \p F. Blocks may have been made for
/// another container of the type, and then moved.
static uint64_t countFilled(const Record &Holder, const Field &F,
                            const Record &Container, ArrayRef<Holding> All) {
  const std::string Own = Holder.Name + "::" + F.Name;
  uint64_t Count = 0;
  for (const Holding &Each : All) {
    const bool IsOthers =
        Each.Holder != Own && StringRef(Each.Holder).contains("::");
    if (!Each.Variable && !Each.Contents.empty() && !IsOthers &&
        (Each.Holder == Own || StringRef(Each.Contents.front().TypeName)
                                   .contains(firstArgumentOf(Container))))
      Count += Each.Extent.Count;
  }
  return Count;
}

/// How often each object's busiest byte from \p Begin to \p End was touched, if
/// the profile says so for all the objects.
static std::optional<double> countTouches(const Row &Counted, uint64_t Begin,
                                          uint64_t End) {
  double Touches = 0;
  uint64_t Objects = 0;
  for (const Holding *Each : Counted.Holdings) {
    const ArrayRef<AccessRun> Runs = Each->Extent.Accesses;
    if (Runs.empty() || Runs.back().End != Counted.Sums.Size)
      return std::nullopt;
    float Most = 0;
    for (uint64_t Start = 0; const AccessRun &Run : Runs)
      if (std::exchange(Start, Run.End) < End && Run.End > Begin)
        Most = std::max(Most, Run.Accesses);
    Touches += Most * static_cast<double>(Each->Extent.Count);
    Objects += Each->Extent.Count;
  }
  return Touches / static_cast<double>(Objects);
}

void addColdFields(RecordId Id, const Row &Counted, ArrayRef<Holding> All,
                   ArrayRef<Unattributed> Rest, Sizer &Sizes,
                   std::vector<ColdField> &Into) {
  LayoutEngine &Engine = Sizes.layouts().engine();
  const Record &R = Engine.record(Id);
  const uint64_t Objects = Counted.Sums.Count;
  if (Objects < FewestObjects || Sizes.sizeOf(Id) != Counted.Sums.Size)
    return;
  // Any block that got no type may be a container's.
  constexpr uint64_t SmallestBlock = 8;
  uint64_t Unknown = 0;
  for (const Unattributed &Each : Rest)
    if (Each.Line && Each.Kind != Untyped::Characters)
      Unknown += Each.Bytes / SmallestBlock;

  for (const Slot &Part : Engine.layout(Id).Slots) {
    if (Part.Kind != SlotKind::Field ||
        Part.Size < 3 * Engine.targetOf(R).pointer().Size)
      continue;
    const Field &F = R.Fields[Part.Subject];
    std::string Evidence;
    if (F.Ty.Core == Type::Record && !F.Ty.outerLayer() &&
        allocatesOnDemand(Engine.record(F.Ty.Value))) {
      if (const uint64_t Filled =
              Unknown + countFilled(R, F, Engine.record(F.Ty.Value), All);
          Filled * 10 <= Objects)
        Evidence =
            Filled ? formatv("at most {0} of {1} had elements in this run",
                             grouped(Filled), grouped(Objects))
                         .str()
                   : formatv("all {0} were empty in this run", grouped(Objects))
                         .str();
    } else if (const std::optional<double> Touches =
                   countTouches(Counted, Part.Offset / ByteBits,
                                (Part.Offset + Part.Size) / ByteBits)) {
      // Clearing an object touches each byte once.
      if (*Touches <= 1.2)
        Evidence =
            formatv("its bytes are touched {0:f1} times in each object's life",
                    *Touches);
    }
    if (!Evidence.empty())
      Into.push_back({R.Where.File, R.Name, F.Name, std::move(Evidence)});
  }
}

} // namespace padlint
