// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Escapes.h"

#include "analysis/Rules.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

namespace {

/// What a function does with its parameters, and what it returns.
struct Summary {
  std::vector<Use> Uses;
  Value Result;
  unsigned DefinitionCount = 0;
};

using Summaries = llvm::DenseMap<SymbolKey, Summary>;

class Solver {
public:
  Solver(const FunctionFacts &Function, const CallGraph &Calls,
         const Summaries &Done, Rules &List)
      : Function(Function), Calls(Calls), Done(Done), List(List),
        Values(Function.NodeCount) {}

  void run(Summary &Into);

private:
  Value evaluate(const Fact &F);
  Value subtract(const Fact &F);
  Value evaluate(const Call &Made);
  Value apply(const Summary &Callee, ArrayRef<Value> Arguments,
              bool IsCallback);
  Value applyRole(const Call &Made, FunctionRole Role);
  Value callBack(const Call &Made, ArrayRef<Value> Pointers,
                 const Value &Length);
  std::optional<Value> lengthOf(ArrayRef<Argument> Arguments) const;
  SmallVector<Value> passArguments(const Call &Made);
  const Summary *summaryOf(SymbolKey Callee) const;
  void note(Use Found);
  void escape(const Value &Lost) { note({Use::Escape, Lost}); }
  bool visitAll();

  const FunctionFacts &Function;
  const CallGraph &Calls;
  const Summaries &Done;
  Rules &List;
  std::vector<Value> Values;
  bool HasGrown = false;
  /// Set once the values are final, and only then are uses judged.
  Summary *Own = nullptr;
  // What is being evaluated.
  const Location *Place = nullptr;
  const Call *Via = nullptr;
};

} // namespace

/// Null in a cycle of calls, whose arguments then escape.
const Summary *Solver::summaryOf(SymbolKey Callee) const {
  const auto Found = Done.find(Callee);
  return Found != Done.end() && Found->second.DefinitionCount ==
                                    Calls.definitionsOf(Callee).size()
             ? &Found->second
             : nullptr;
}

void Solver::note(Use Found) {
  if (!Own)
    return;
  if (Found.Where.File.empty())
    Found.Where = Function.locate(*Place);
  List.judge(Found, Function, Via);

  bool IsSymbolic = false;
  for (Value *Part : {&Found.Subject, &Found.Other, &Found.Length}) {
    IsSymbolic |= llvm::any_of(*Part, std::mem_fn(&Origin::isSymbolic));
    *Part = Part->forCallers();
  }
  if (!IsSymbolic)
    return;
  // Past this, a summary keeps no evidence, only that the values are lost.
  constexpr size_t MostUses = 64;
  if (Own->Uses.size() >= MostUses) {
    Found.Subject.add(Found.Other);
    Found.Subject.add(Found.Length);
    Own->Uses.resize(MostUses + 2);
    Own->Uses.back().Is = Use::Step;
    for (Use &Rest : llvm::drop_begin(Own->Uses, MostUses))
      Rest.Subject.add(Found.Subject);
  } else if (llvm::none_of(Own->Uses, [&](const Use &Known) {
               return Known.isLike(Found);
             })) {
    Own->Uses.push_back(std::move(Found));
  }
}

/// The address of a field, less its offset, is that of the record.
Value Solver::subtract(const Fact &F) {
  const Value &Amount = Values[F.With];
  if (Amount.empty())
    return Values[F.From];
  const Fact *Offset = Amount.begin()->Source;
  if (F.Is == Fact::Subtract && Amount == Origin{Origin::Offset, 0, Offset}) {
    Value Member;
    for (const Origin &O : Values[F.From])
      if (O.Is == Origin::Object || O.isSymbolic())
        Member.add(O);
    note({.Is = Offset->Other ? Use::Retype : Use::Step,
          .Subject = Member,
          .Type = Offset->Other});
    return Origin{Origin::Container, 0, Offset};
  }
  note({Use::Step, Values[F.From]});
  note({Use::Step, Amount});
  // A step by a size or an offset leaves the object behind.
  return llvm::any_of(Amount, std::mem_fn(&Origin::Source))
             ? Origin()
             : advance(Values[F.From]);
}

Value Solver::evaluate(const Fact &F) {
  const Value &From = Values[F.From];
  const Value &With = Values[F.With];
  switch (F.Is) {
  case Fact::Constant:
    return F.Number ? Origin{.Is = Origin::Constant, .Number = F.Number}
                    : Value();
  case Fact::SizeOf:
    return Origin{Origin::Size, 0, &F, F.Number};
  case Fact::OffsetOf:
    return Origin{Origin::Offset, 0, &F};
  case Fact::FieldAddress:
  case Fact::ArrayAddress:
    return Origin{Origin::Field, 0, &F, F.Number};
  case Fact::FunctionAddress:
    return Origin{Origin::Function, 0, &F};
  case Fact::Load:
    return Origin{Calls.roleOf(0, F.Name) == FunctionRole::Holds
                      ? Origin::Held
                      : Origin::Foreign};
  case Fact::Erase:
  case Fact::EraseNext:
    return erase(From, F);
  case Fact::Copy:
    return From;
  case Fact::Multiply:
    for (const Origin &O : llvm::concat<const Origin>(From, With))
      if (O.Source && O.Is != Origin::Size)
        escape(O);
    return multiplyInPlace(From, With, F.Number);
  case Fact::Divide:
    // `sizeof array / sizeof *array` counts elements.
    if (With.empty() || !With.begin()->Source ||
        !With.isOnly(Origin::Size, With.begin()->Source->Type) ||
        !From.isOnly(Origin::Size, With.begin()->Source->Type)) {
      escape(From);
      escape(With);
    }
    return Origin();
  case Fact::Add:
    note({Use::Extend, From});
    note({Use::Extend, With});
    return addSizes(From, With);
  case Fact::Advance:
  case Fact::Subtract:
    return subtract(F);
  case Fact::Retype:
    note({.Is = Use::Retype,
          .Subject = From,
          .Type = F.Type,
          .Number = F.Number});
    return {};
  case Fact::Access:
    note({.Is = Use::Access,
          .Subject = From,
          .Type = F.Other,
          .Number = F.Number});
    return {};
  case Fact::Store:
    note({Calls.roleOf(0, F.Name) == FunctionRole::Holds ? Use::Hold
                                                         : Use::Escape,
          From});
    return {};
  default:
    escape(From);
    return {};
  }
}

/// The product of the lengths among \p Arguments, as for calloc and fwrite.
std::optional<Value> Solver::lengthOf(ArrayRef<Argument> Arguments) const {
  std::optional<Value> Product;
  for (const Argument &Passed : Arguments)
    if (Passed.Is == Argument::Length)
      Product = Product ? multiply(*Product, Values[Passed.Value])
                        : Values[Passed.Value];
  return Product;
}

/// The values that \p Made passes, where a length may bound a field's address.
SmallVector<Value> Solver::passArguments(const Call &Made) {
  SmallVector<Value> Arguments;
  for (const auto &[Index, Passed] : llvm::enumerate(Made.Arguments)) {
    const Value &Given = Arguments.emplace_back(Values[Passed.Value]);
    const ArrayRef<Argument> Rest =
        ArrayRef(Made.Arguments).drop_front(Index + 1);
    std::optional<Value> Length = lengthOf(Rest);
    if (!Length && !Rest.empty() && Rest.front().Is == Argument::Integer)
      Length = Values[Rest.front().Value];
    if (!Passed.isUntyped() || !Length || !Given.has(Origin::Field))
      continue;
    Value Fields;
    Value Bounded;
    for (Origin O : Given) {
      if (O.Is == Origin::Field) {
        Fields.add(O);
        O.Has |= Origin::IsBounded;
      }
      Bounded.add(O);
    }
    note({.Is = Use::Span, .Subject = Fields, .Length = *Length});
    Arguments.back() = Bounded;
  }
  return Arguments;
}

Value Solver::apply(const Summary &Callee, ArrayRef<Value> Arguments,
                    bool IsCallback) {
  for (Use Inner : Own ? ArrayRef(Callee.Uses) : ArrayRef<Use>()) {
    for (Value *Part : {&Inner.Subject, &Inner.Other, &Inner.Length})
      *Part = substitute(*Part, Arguments);
    Inner.IsInCallee |= !IsCallback;
    note(std::move(Inner));
  }
  return substitute(Callee.Result, Arguments);
}

/// The last pointer goes to the callback's last parameter, and so on back to
/// the first, which fills the rest. That fits qsort, qsort_r and bsearch.
Value Solver::callBack(const Call &Made, ArrayRef<Value> Pointers,
                       const Value &Length) {
  const Summary *Callback = nullptr;
  const Fact *Address = nullptr;
  for (const Argument &Passed : Made.Arguments)
    if (const Value &Given = Values[Passed.Value];
        llvm::hasSingleElement(Given) && Given.has(Origin::Function)) {
      Address = Given.begin()->Source;
      Callback = summaryOf(Address->Other);
    }
  if (!Callback) {
    for (const Argument &Passed : Made.Arguments)
      escape(Values[Passed.Value]);
    return Origin();
  }

  SmallVector<Value> Arguments(
      Calls.definitionsOf(Address->Other).front()->Parameters.size(),
      Pointers.front());
  for (auto [Parameter, Pointer] :
       llvm::zip(llvm::reverse(Arguments), llvm::reverse(Pointers)))
    Parameter = Pointer;
  List.noteCallback(Address->Other);
  escape(apply(*Callback, Arguments, /*IsCallback=*/true));

  // The array comes just before the lengths, and is moved as it is by memcpy.
  const auto *FirstLength = std::to_address(
      std::ranges::find(Made.Arguments, Argument::Length, &Argument::Is));
  if (Length.empty() || FirstLength == Made.Arguments.data())
    return Origin();
  const Value &Array = Values[std::prev(FirstLength)->Value];
  note({.Is = Use::Fill,
        .Subject = Array,
        .Length = Length,
        .Function = Made.Name});
  return Array;
}

Value Solver::applyRole(const Call &Made, FunctionRole Role) {
  const bool CallsBack =
      Role == FunctionRole::CallsBack || Role == FunctionRole::StartsThread;
  const std::optional<Value> Length = lengthOf(Made.Arguments);
  SmallVector<Value> Pointers;
  for (const Argument &Passed : Made.Arguments) {
    if (Passed.isUntyped())
      Pointers.push_back(Values[Passed.Value]);
    else if (Passed.Is != Argument::Length && !CallsBack)
      escape(Values[Passed.Value]);
  }
  // The first \p Count pointers are those that the role is about.
  auto Note = [&](Use::Kind Is, size_t Count) {
    Pointers.resize(std::max(Pointers.size(), Count), Origin());
    note({.Is = Is,
          .Subject = Pointers[0],
          .Other = Count > 1 ? Pointers[1] : Value(),
          .Length = Length.value_or(Origin()),
          .Function = Made.Name});
    for (const Value &Rest : llvm::drop_begin(Pointers, Count))
      escape(Rest);
    return Pointers[0];
  };
  Value All;
  for (const Value &Pointer : Pointers)
    All.add(Pointer);

  switch (Role) {
  case FunctionRole::Ignores:
    // A size that comes with no pointer is itself what the function wants.
    if (Length && Pointers.empty())
      escape(*Length);
    return Origin();
  case FunctionRole::Allocates:
    return Length ? allocate(*Length) : Origin{Origin::Held};
  case FunctionRole::Reallocates:
    All.add(allocate(Length.value_or(Origin())));
    return All;
  case FunctionRole::Fills:
    for (const Argument &Passed : Made.Arguments)
      if (Passed.Is == Argument::Integer)
        note({.Is = Use::Pattern,
              .Subject = All,
              .Length = Values[Passed.Value]});
    return Note(Use::Fill, 1);
  case FunctionRole::Copies:
    return Note(Use::Copy, 2);
  case FunctionRole::Compares:
    return compare(Note(Use::Compare, 2));
  case FunctionRole::StartsThread:
    note({Use::StartThread, All});
    [[fallthrough]];
  case FunctionRole::CallsBack:
    // The destructor of a thread's key gets what the key has held.
    if (Pointers.empty())
      Pointers.emplace_back(Origin{Origin::Held});
    return callBack(Made, Pointers, Length.value_or(Value()));
  case FunctionRole::Holds:
    note({Use::Hold, All});
    escape(Length.value_or(Value()));
    return Origin{Origin::Held};
  case FunctionRole::LoadsCode:
    return Origin{Origin::Loaded};
  case FunctionRole::Reads:
    break;
  }

  const Origin Bytes{.Is = Origin::External, .Producer = &Made};
  for (const Argument &Passed : Made.Arguments)
    if (Passed.isUntyped() && Passed.Value)
      HasGrown |= Values[Passed.Value].add(Bytes);
  note({.Is = Use::Read,
        .Subject = All,
        .Length = Length.value_or(Origin()),
        .Function = Made.Name});
  return Bytes;
}

/// mmap gives new memory, and not the bytes of a file, for the descriptor -1.
static bool mapsNoFile(const Call &Made, ArrayRef<Value> Values) {
  constexpr size_t Descriptor = 4;
  return (Made.Name == "mmap" || Made.Name == "mmap64") &&
         Made.Arguments.size() > Descriptor &&
         Values[Made.Arguments[Descriptor].Value].upperBound() == UINT64_MAX;
}

Value Solver::evaluate(const Call &Made) {
  if (const std::optional<FunctionRole> Role = Calls.roleOf(Made))
    return applyRole(Made, mapsNoFile(Made, Values) ? FunctionRole::Allocates
                                                    : *Role);
  List.noteCall(Made.Callee);
  const SmallVector<Value> Arguments = passArguments(Made);
  const Summary *Callee = summaryOf(Made.Callee);
  const size_t Declared =
      Callee ? Calls.definitionsOf(Made.Callee).front()->Parameters.size() : 0;
  for (const Value &Lost : ArrayRef(Arguments).drop_front(
           std::min({Declared, Arguments.size(), MostParameters})))
    escape(Lost);

  Value Result;
  for (Origin O :
       Callee ? apply(*Callee, Arguments, /*IsCallback=*/false) : Origin()) {
    if (O.Is == Origin::Foreign)
      O.Producer = &Made;
    Result.add(O);
  }
  return Result;
}

/// Returns whether any value has grown.
bool Solver::visitAll() {
  HasGrown = false;
  Via = nullptr;
  for (const Fact &F : Function.Facts) {
    Place = &F.Where;
    if (const Value Result = evaluate(F); F.To)
      HasGrown |= Values[F.To].add(Result);
  }
  for (const Call &Made : Function.Calls) {
    Place = &Made.Where;
    Via = &Made;
    if (const Value Result = evaluate(Made); Made.Result.Value)
      HasGrown |= Values[Made.Result.Value].add(Result);
  }
  return HasGrown;
}

void Solver::run(Summary &Into) {
  Values[0] = Origin();
  for (const auto &[Index, Parameter] : llvm::enumerate(Function.Parameters))
    if (Parameter)
      Values[Parameter] =
          Index < MostParameters
              ? Origin{.Is = Origin::Parameter, .Number = uint64_t{1} << Index}
              : Origin();
  while (visitAll()) {
  }
  Own = &Into;
  visitAll();

  // An address or a size that is returned has left its function.
  const Value &Result = Values[Function.Result];
  List.judge({.Is = Use::Return, .Subject = Result, .Where = Function.Where},
             Function, nullptr);
  Into.Result.add(Result.forCallers());
  ++Into.DefinitionCount;
}

/// What is known of a function stays as evidence, but proves nothing.
static void addUnknownBody(size_t ParameterCount, Summary &Into) {
  Use Lost{Use::Escape};
  for (const size_t Index : llvm::seq(std::min(ParameterCount, MostParameters)))
    Lost.Subject.add({.Is = Origin::Parameter, .Number = uint64_t{1} << Index});
  Into.Uses.push_back(std::move(Lost));
  Into.Result.add(Origin());
}

void followEscapes(const CallGraph &Calls,
                   llvm::function_ref<bool(const FunctionFacts &)> HasOtherBody,
                   bool AllowsABI, VerdictBuilder &Out) {
  Rules List(Calls, AllowsABI, Out);
  Summaries Done;
  for (const FunctionFacts *Function : Calls.bottomUp()) {
    Summary Found = Done.lookup(Function->Key);
    Solver(*Function, Calls, Done, List).run(Found);
    if (Function->Key && HasOtherBody(*Function))
      addUnknownBody(Function->Parameters.size(), Found);
    if (Function->Key)
      Done[Function->Key] = std::move(Found);
  }
  List.finish();
}

} // namespace padlint
