// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Rules.h"

namespace padlint {

/// A use in a callee is put down to the call, for which settings can vouch.
Assumption Rules::explain(Code Plain, const Location &Where) const {
  if (!Through)
    return {{because(Plain), Where}};
  if (Calls.roleOf(*Through))
    return {{because(Code::NotWholeObjects, Through->Name), Where}};
  return assumeOfCall(*Through,
                      Calls.definitionsOf(Through->Callee).empty()
                          ? Code::UnknownFunction
                          : Code::PassedUntyped,
                      Where);
}

/// What follows a \p Type may be the next field of any record that holds one.
void Rules::rejectHolders(SymbolKey Type, const Location &Where) {
  if (!Overrun.insert(Type).second)
    return;
  for (const Shape *Outer : Out.types().all())
    for (const Shape::Part &Part : Outer->Parts)
      if (Part.Nested == Type && Outer->isOwn())
        Out.assume(*Outer, {{because(Code::FieldEscapes, Part.Name), Where}});
}

void Rules::reject(const Origin &O) {
  if (!O.Source)
    return;
  const SymbolKey Type = O.Source->Type;
  const Location Where = placeOf(O);
  switch (O.Is) {
  case Origin::Object:
  case Origin::Container:
    Out.assume(Type, explain(Current->Is <= Use::Return ? Code::AddressEscapes
                                                        : Code::ReadAsBytes,
                             Where));
    Out.pins().noteCast(Type, Where);
    if (O.Has & Origin::IsNext)
      rejectHolders(Type, Where);
    break;
  case Origin::Field:
    if ((O.Has & Origin::IsCast) && !(O.Has & Origin::IsBounded))
      Out.assume(Type, {{because(Code::FieldEscapes, O.Source->Name), Where}});
    break;
  case Origin::Offset:
    Out.assume(Type, {{because(Code::OffsetUsed, O.Source->Name), Where}});
    break;
  case Origin::Function:
    noteCall(O.Source->Other);
    break;
  case Origin::Ordering:
    freeze(O, because(Code::OrderedByBytes));
    break;
  default:
    Out.assume(Type, explain(Code::SizeUsed, Where));
  }
}

void Rules::reject(const Value &Values) {
  for (const Origin &O : Values)
    reject(O);
}

void Rules::freeze(const Origin &O, const Reason &Why) {
  if ((O.Has & Origin::IsNext) || Out.types().isIndirect(O.Source->Type))
    return;
  OrderFact Limit{.Why = Why, .Where = Current->Where};
  if (Current->IsInCallee && Through)
    Limit.Path = {
        {because(Code::StepLosesType), placeOf(O)},
        {because(Code::StepPassed, Through->Name), In->locate(Through->Where)}};
  Out.limit(O.Source->Type, Limit);
}

/// `*(int *)p` reads the first member, if that is an int.
void Rules::judgeAccess(const Origin &O) {
  if (O.Is == Origin::Field && Current->Number <= O.Number)
    return;
  const bool IsFirstMember =
      O.Is == Origin::Object && !O.Has &&
      Out.pins().pinLeadingScalar(
          O.Source->Type, Current->Type,
          {because(Code::ReadAsFirstMember), Current->Where});
  if (!IsFirstMember || Current->IsInCallee)
    reject(O);
}

/// The program is taken to stay within an array whose address it has.
void Rules::judgeStep(const Origin &O) {
  if (O.Is != Origin::Field)
    reject(O);
  else if (O.Source->Is != Fact::ArrayAddress && !(O.Has & Origin::IsBounded))
    Out.assume(O.Source->Type,
               {{because(Code::FieldEscapes, O.Source->Name), placeOf(O)}});
}

void Rules::judgeRetypedObject(const Origin &O) {
  const SymbolKey From = O.Source->Type;
  const SymbolKey To = Current->Type;
  if (Current->IsInCallee || (O.Has && From != To))
    reject(O);
  if (From == To)
    return;
  if (O.Has) {
    judgeRetype({});
    return;
  }
  // Either may be the first member of the other, which then stays first.
  const Cause Why{
      because(Code::ReadAs, Out.types().nameOf(From), Out.types().nameOf(To)),
      Current->Where};
  const bool WasAllocated = O.Source->Is == Fact::SizeOf;
  if (Out.pins().pinLeadingRecord(From, To, Why))
    Out.pins().noteCast(From, Current->Where);
  else if (!WasAllocated && Out.pins().pinLeadingRecord(To, From, Why))
    Out.pins().noteCast(To, Current->Where);
  else
    Out.assumeAlike(From, To, Current->Where);
}

void Rules::judgeRetypedField(const Origin &O) {
  const Fact &Field = *O.Source;
  const SymbolKey To = Current->Type;
  const Cause Why{because(Code::ReadAsFirstMember), Current->Where};
  // A field that is a record is also an Object, and is judged as one. Here it
  // only matters whether the new type reaches beyond it.
  if (Field.Other && (!To || To == Field.Other || To == Field.Type ||
                      Out.pins().pinLeadingRecord(Field.Other, To, Why)))
    return;
  Out.assume(Field.Type,
             {{because(Code::FieldEscapes, Field.Name), placeOf(O)}});
  if (!Field.Other) {
    Out.pins().keepAligned(Field.Type, Field.Name, Current->Number,
                           Current->Where);
    judgeRetype({});
  }
  for (const Shape *Owner : Out.types().of(Field.Type, placeOf(O).File))
    if (To && !(O.Has & Origin::IsMoved) &&
        Owner->Parts.front().Name == Field.Name)
      Out.assumeAlike(Field.Type, To, Current->Where);
}

/// A member does not tell which record it is in. `container_of` also works for
/// another record that has the same fields up to that member.
void Rules::judgeContainer(const Fact &Offset) {
  if (!Containers.emplace(Offset.Type, Offset.Name).second)
    return;
  auto AreAlike = [](const Shape::Part &A, const Shape::Part &B) {
    return A.Name == B.Name && A.Likeness == B.Likeness;
  };
  for (const Shape *Own : Out.types().of(Offset.Type)) {
    const size_t Count =
        std::ranges::find(Own->Parts, Offset.Name, &Shape::Part::Name) -
        Own->Parts.begin();
    // Any record may start with a list's link, so the next field must agree
    // too.
    const ArrayRef Front =
        ArrayRef(Own->Parts).take_front(std::max<size_t>(Count + 1, 2));
    for (const Shape *Other : Out.types().all())
      if (Other->isOwn() && Other->Key != Own->Key &&
          std::ranges::equal(
              Front, ArrayRef(Other->Parts).take_front(Front.size()), AreAlike))
        Out.assumeAlike(Own->Key, Other->Key, Current->Where);
  }
}

void Rules::judgeRetype(const Origin &O) {
  const SymbolKey Type = Current->Type;
  const Location &Where = Current->Where;
  if (O.Is == Origin::Field) {
    judgeRetypedField(O);
    return;
  }
  // A pointer to a number is followed on, and judged by what is done with it.
  if (!Type)
    return;
  if (O.Is == Origin::Container)
    judgeContainer(*O.Source);
  if (O.Is == Origin::Object || O.Is == Origin::Container) {
    judgeRetypedObject(O);
    return;
  }
  // An array of pointers has the same size whatever they point to.
  if (O.Is == Origin::Fresh && Out.types().isIndirect(Type))
    return;
  if (O.Is == Origin::Parameter && !Current->IsInCallee) {
    ParameterCasts.emplace_back(In->Key, Type, Where);
    return;
  }
  reject(O);
  Out.pins().noteCast(Type, Where);
  if (O.Is == Origin::Held)
    HeldCasts.insert({Type, Where});
  if (O.Is == Origin::Held || (O.Is == Origin::Loaded && AllowsABI))
    return;

  Assumption Made{{because(Code::CastFromUntyped), Where}};
  if (O.Is == Origin::Fresh)
    Made.Place.Why = because(Code::AllocatedWithoutSize);
  else if (O.Is == Origin::Foreign && O.Producer && !Current->IsInCallee)
    Made = assumeOfCall(*O.Producer,
                        Calls.definitionsOf(O.Producer->Callee).empty()
                            ? Code::UnknownFunction
                            : Code::PassedUntyped,
                        Where);
  if (O.Is == Origin::Loaded) {
    Made.Place.Why = because(Code::LoadedCode);
    Out.assumeReachable(Type, Made);
    Out.limit(Type, {.Why = Made.Place.Why, .Where = Where});
  } else if (O.Is == Origin::External && !Out.types().isIndirect(Type)) {
    Out.limit(Type, {.Why = because(Code::ReadByFunction, O.Producer->Name),
                     .Where = Where});
  }
  Out.assume(Type, Made);
}

/// `sizeof(T) + n` makes room for more of a trailing array, whatever its bound.
void Rules::judgeExtension(const Origin &O) {
  const bool IsSize = O.Is == Origin::Size || O.Is == Origin::SizeAndMore;
  if (!IsSize || !Out.pins().pinTrailingArray(O.Source->Type, Current->Where))
    reject(O);
}

/// Holds the length that goes with the address of a field against its size.
void Rules::judgeSpan(const Origin &O) {
  if (O.Is != Origin::Field || (O.Has & Origin::IsBounded))
    return;
  const std::optional<uint64_t> Bytes = Current->Length.upperBound();
  if (Bytes ? *Bytes <= O.Number : O.Source->Is == Fact::ArrayAddress)
    return;
  Out.assume(O.Source->Type,
             {{because(Code::FieldEscapes, O.Source->Name), placeOf(O)}});
  const bool IsCertain =
      Bytes && llvm::none_of(Current->Length, [](const Origin &Length) {
        return Length.Has & Origin::IsAtMost;
      });
  if (IsCertain && Current->Is != Use::Span)
    freeze(O, because(Code::PartOfBytes, Current->Function));
}

/// Whether \p Pointer leads only to objects of \p Type.
static bool pointsTo(const Value &Pointer, SymbolKey Type) {
  return llvm::all_of(Pointer, [&](const Origin &O) {
    return O.Is == Origin::Field
               ? O.Source->Other == Type
               : O.Is == Origin::Object && O.Source->Type == Type &&
                     !(O.Has & Origin::IsMoved);
  });
}

/// Filling and copying are on the list if they cover whole objects of one type.
void Rules::judgeWholeObjects(const Value &Own, const Value &Other) {
  for (const Origin &O : Own) {
    if (O.Is == Origin::Field) {
      judgeSpan(O);
      continue;
    }
    if (O.Is != Origin::Object) {
      reject(O);
      continue;
    }
    const SymbolKey Type = O.Source->Type;
    const bool IsWhole = Out.types().isIndirect(Type) ||
                         Current->Length.isOnly(Origin::Size, Type);
    // What is allocated with room for more may be cleared with it.
    const bool IsCleared = Current->Is == Use::Fill &&
                           Current->Length.isOnly(Origin::SizeAndMore, Type);
    // The tail padding of a base may hold fields of the class that derives.
    if ((IsWhole || IsCleared) && !(O.Has & Origin::IsMoved) &&
        !Out.types().isBase(Type) && pointsTo(Other, Type) &&
        Current->Is != Use::Compare)
      continue;
    reject(O);
    if (Current->Length.has(Origin::Constant) && !O.Has &&
        Current->Length.upperBound())
      freeze(O, because(Code::PartOfBytes, Current->Function));
    for (const Origin &Peer : Other) {
      if (Peer.Is == Origin::External)
        freeze(O, because(Code::ReadByFunction, Peer.Producer->Name));
      else if (Peer.Is == Origin::Object && !Peer.Has && !O.Has &&
               Type < Peer.Source->Type)
        Out.assumeAlike(Type, Peer.Source->Type, Current->Where);
    }
  }
}

void Rules::judgeLength() {
  for (const Origin &O : Current->Length) {
    const bool IsSize = O.Is == Origin::Size || (O.Is == Origin::SizeAndMore &&
                                                 Current->Is == Use::Fill);
    if (!IsSize || !pointsTo(Current->Subject, O.Source->Type) ||
        !pointsTo(Current->Other, O.Source->Type))
      reject(O);
  }
}

/// No order changes what a pattern gives a field, but a narrower type does.
void Rules::judgePattern(const Origin &O) {
  if (O.Is == Origin::Object && !Current->Length.empty())
    Out.notePattern(O.Source->Type, Current->Where);
}

void Rules::judgeRead(const Origin &O) {
  if (O.Is == Origin::Field) {
    judgeSpan(O);
    return;
  }
  reject(O);
  if (O.Is == Origin::Object)
    freeze(O, because(Code::ReadByFunction, Current->Function));
}

void Rules::judgeHandOver(const Origin &O) {
  if (O.Is == Origin::Object && Current->Is == Use::StartThread) {
    Out.limit(O.Source->Type, {.Is = OrderFact::SharedByThreads,
                               .Why = because(Code::SeparateBitFields),
                               .Where = Current->Where});
  } else if (O.Is == Origin::Object) {
    HeldTypes.insert(O.Source->Type);
    Out.pins().noteCast(O.Source->Type, placeOf(O));
  } else if (O.Is != Origin::Field && Current->Is == Use::Hold) {
    reject(O);
  }
}

Rules::Rule Rules::ruleFor(Use::Kind Is) {
  switch (Is) {
  case Use::Access:
    return &Rules::judgeAccess;
  case Use::Step:
    return &Rules::judgeStep;
  case Use::Retype:
    return &Rules::judgeRetype;
  case Use::Extend:
    return &Rules::judgeExtension;
  case Use::Span:
    return &Rules::judgeSpan;
  case Use::Pattern:
    return &Rules::judgePattern;
  case Use::Read:
    return &Rules::judgeRead;
  case Use::Hold:
  case Use::StartThread:
    return &Rules::judgeHandOver;
  default:
    return &Rules::reject;
  }
}

void Rules::judge(const Use &Done, const FunctionFacts &Function,
                  const Call *Via) {
  Current = &Done;
  In = &Function;
  Through = Via;
  if ((Done.Subject.has(Origin::Held) || Done.Other.has(Origin::Held)) &&
      !HeldAsBytes &&
      !llvm::is_contained({Use::Retype, Use::Hold, Use::Return}, Done.Is))
    HeldAsBytes = Done.Where;

  if (llvm::is_contained({Use::Fill, Use::Copy, Use::Compare}, Done.Is)) {
    judgeWholeObjects(Done.Subject, Done.Other);
    judgeWholeObjects(Done.Other, Done.Subject);
    judgeLength();
    return;
  }
  if (Done.Is == Use::Read)
    reject(Done.Length);
  for (const Origin &O : Done.Subject)
    (this->*ruleFor(Done.Is))(O);
}

void Rules::finish() {
  for (const auto &[Function, Type, Where] : ParameterCasts) {
    if (Callbacks.contains(Function) && !Called.contains(Function))
      continue;
    Out.assume(Type, {{because(Code::CastFromUntyped), Where}});
    Out.pins().noteCast(Type, Where);
  }
  // What is handed back must be what was handed over, or its first member.
  for (const auto &[Type, Where] : HeldCasts) {
    if (HeldTypes.contains(Type))
      continue;
    const Cause Why{because(Code::ReadAsFirstMember), Where};
    const size_t Starters = llvm::count_if(HeldTypes, [&](SymbolKey Held) {
      return Out.pins().pinLeadingRecord(Held, Type, Why);
    });
    if (Starters)
      continue;
    Out.assume(Type, {{because(Code::CastFromUntyped), Where}});
    for (const SymbolKey Held : HeldTypes)
      Out.assumeAlike(Held, Type, Where);
  }
  if (HeldAsBytes)
    for (const SymbolKey Type : HeldTypes)
      Out.assume(Type, {{because(Code::ReadAsBytes), *HeldAsBytes}});
}

} // namespace padlint
