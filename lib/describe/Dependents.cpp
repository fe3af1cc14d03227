// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Dependents.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

Dependents::Dependents(ArrayRef<RecordId> Reported, RuntimeLayouts &Layouts,
                       EntryBuilder &Entries)
    : Layouts(Layouts), Entries(Entries) {
  for (const RecordId Id : Reported) {
    const Record &R = Layouts.engine().record(Id);
    for (const RecordId Part : R.parts()) {
      auto &Known =
          Users[Part == R.superclass() ? Layouts.superclassOf(Id) : Part];
      if (Known.empty() || Known.back() != Id)
        Known.push_back(Id);
    }
  }
}

bool Dependents::isDwarfedInUnion(RecordId Id) const {
  LayoutEngine &Engine = Layouts.engine();
  const Record &R = Engine.record(Id);
  return hasUsers(Id) && llvm::all_of(Users.lookup(Id), [&](RecordId User) {
           const Record &Union = Engine.record(User);
           // A record that is defined elsewhere may have objects of its own.
           if (!Union.isUnion() || Union.Where.File != R.Where.File ||
               R.BodyPosition < Union.BodyPosition ||
               R.LastLine > Union.LastLine || !R.Name.ends_with(')'))
             return false;
           return llvm::any_of(
               Engine.layout(User).Slots, [&](const Slot &Part) {
                 const Elements Run = elementsOf(Union.Fields[Part.Subject].Ty);
                 const std::optional<Reordering> Best =
                     Run.record() ? reorder(Run.record(), {}, Layouts)
                                  : std::nullopt;
                 const uint64_t Least =
                     Best ? Run.Count * Best->Total : Part.Size;
                 return alignTo(Least, Engine.layout(User).Align) >=
                        Engine.layout(User).Size;
               });
         });
}

uint64_t Dependents::subclassBits(RecordId Subclass, RecordId Class,
                                  const FieldOrder &Order) {
  LayoutEngine &Engine = Layouts.engine();
  // The subclass was compiled against a view that may lack some of the ivars.
  const RecordId View = Engine.record(Subclass).superclass();
  llvm::StringMap<unsigned> Ranks;
  for (const unsigned Index : Order)
    Ranks.try_emplace(Engine.record(Class).Fields[Index].Name, Ranks.size());
  FieldOrder ViewOrder = Engine.compilerOrder(View);
  const ArrayRef<Field> Seen = Engine.record(View).Fields;
  llvm::stable_sort(ViewOrder, [&](unsigned A, unsigned B) {
    return Ranks.lookup(Seen[A].Name) < Ranks.lookup(Seen[B].Name);
  });

  LayoutEngine After(Engine, View, Engine.layout(View, ViewOrder));
  return ClassLoader(Subclass, Layouts.layout(Class, Order).DataSize, After)
      .load(After.layout(Subclass, After.compilerOrder(Subclass)))
      .Size;
}

std::vector<Dependent> Dependents::of(const Reordering &Plan) {
  LayoutEngine &Engine = Layouts.engine();
  std::vector<Dependent> Effects;
  for (const auto &[Id, Order] :
       llvm::zip_equal(Plan.Records, Plan.FieldOrders)) {
    if (!hasUsers(Id))
      continue;
    LayoutEngine After(Engine, Id, Engine.layout(Id, Order));
    for (const RecordId User : Users[Id]) {
      const Record &R = Engine.record(User);
      Layout Placed = After.layout(User, After.compilerOrder(User));
      if (Engine.record(Id).ObjC)
        Placed.Size = subclassBits(User, Id, Order);
      else if (R.ObjC)
        Placed = Layouts.loader(User).load(std::move(Placed));

      Arrangement Old;
      Arrangement New;
      Entries.price(R, Layouts.layout(User).Size / ByteBits,
                    Placed.Align / ByteBits, Old);
      Entries.price(R, Placed.Size / ByteBits, Placed.Align / ByteBits, New);
      if (New.Size < Old.Size)
        Effects.push_back(
            {R.Name, Old.Size, New.Size,
             R.ObjC && !Layouts.unseenClass(User).empty()
                 ? std::nullopt
                 : std::optional(Old.Heap.Footprint - New.Heap.Footprint)});
    }
  }
  llvm::sort(Effects, [](const Dependent &A, const Dependent &B) {
    return std::tuple(B.Size - B.NewSize, A.Name, A.Size) <
           std::tuple(A.Size - A.NewSize, B.Name, B.Size);
  });
  std::set<std::string> Named;
  llvm::erase_if(Effects, [&](const Dependent &E) {
    return !Named.insert(E.Name).second;
  });
  return Effects;
}

} // namespace padlint
