// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "facts/Printer.h"

#include "model/Text.h"

namespace padlint {

/// {0} to {2} are To, From and With; {3} and {4} name Type and Other; {5} is
/// Number and {6} is Name.
static StringRef patternOf(Fact::Kind Is) {
  switch (Is) {
  case Fact::Constant:
    return "{0} = {5}";
  case Fact::SizeOf:
    return "{0} = sizeof {3}, {5}";
  case Fact::OffsetOf:
    return "{0} = offsetof {3}.{6}";
  case Fact::FieldAddress:
    return "{0} = field {3}.{6}, {5}";
  case Fact::ArrayAddress:
    return "{0} = array {3}.{6}, {5}";
  case Fact::FunctionAddress:
    return "{0} = function {6}";
  case Fact::Load:
    return "{0} = load {6}";
  case Fact::Erase:
    return "{0} = erase {1} from {3}";
  case Fact::EraseNext:
    return "{0} = erase {1} after {3}";
  case Fact::Copy:
    return "{0} = {1}";
  case Fact::Multiply:
    return "{0} = {1} * {2}";
  case Fact::Divide:
    return "{0} = {1} / {2}";
  case Fact::Add:
    return "{0} = {1} + {2}";
  case Fact::Advance:
    return "{0} = advance {1} by {2}";
  case Fact::Subtract:
    return "{0} = {1} - {2}";
  case Fact::Retype:
    return "retype {1} as {3}";
  case Fact::Access:
    return "access {1}, {5}";
  case Fact::Store:
    return "store {1} in {6}";
  case Fact::Escape:
    return "escape {1}";
  case Fact::Unknown:
    return "unknown {3}: {6}";
  case Fact::Overlap:
    return "overlap {3} with {4}";
  case Fact::Declare:
    return "declare {6} as {3}";
  case Fact::Define:
    return "define {6} as {3}";
  }
  llvm_unreachable("unknown fact");
}

static std::string spell(Node Value) {
  return Value ? "%" + std::to_string(Value) : "?";
}

static std::string spell(const Argument &Passed) {
  constexpr std::array Kinds{"", "memory ", "bytes ", "length ", ""};
  return Kinds[Passed.Is] + spell(Passed.Value);
}

std::string printFacts(const FunctionFacts &Function, const Program &Source) {
  std::map<SymbolKey, std::string> Names{{0, "-"}};
  for (const Shape &Type : llvm::make_second_range(Source.Shapes))
    Names.emplace(Type.Key, Type.Name);

  std::string Text;
  for (const Fact &F : Function.Facts)
    Text += fillIn(patternOf(F.Is),
                   {spell(F.To), spell(F.From), spell(F.With), Names[F.Type],
                    Names[F.Other], std::to_string(F.Number), F.Name}) +
            "\n";
  for (const Call &C : Function.Calls) {
    SmallVector<std::string> Arguments;
    for (const Argument &Passed : C.Arguments)
      Arguments.push_back(spell(Passed));
    if (C.Result.Value)
      Text += spell(C.Result.Value) + " = ";
    Text += "call " + C.Name + "(" + llvm::join(Arguments, ", ") + ")\n";
  }
  return Text;
}

} // namespace padlint
