// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/CallGraph.h"

#include "llvm/ADT/DenseSet.h"

namespace padlint {

CallGraph::CallGraph(const Program &Source, const KnownFunctions &Known)
    : Source(Source), Known(Known) {
  for (const FunctionFacts &Function :
       llvm::make_second_range(Source.Functions))
    if (Function.Key)
      Definitions[Function.Key].push_back(&Function);
}

ArrayRef<const FunctionFacts *>
CallGraph::definitionsOf(SymbolKey Function) const {
  const auto Found = Definitions.find(Function);
  return Found == Definitions.end() ? ArrayRef<const FunctionFacts *>()
                                    : Found->second;
}

std::optional<FunctionRole>
CallGraph::roleOf(SymbolKey Function, StringRef Name, bool IsBuiltin) const {
  return IsBuiltin || Known.isVouchedFor(Name.str()) ||
                 !Definitions.contains(Function)
             ? Known.roleOf(Name)
             : std::nullopt;
}

std::vector<const FunctionFacts *> CallGraph::bottomUp() const {
  std::vector<const FunctionFacts *> Order;
  llvm::DenseSet<const FunctionFacts *> Seen;
  // A chain of calls may be too long for recursion. The flag tells that the
  // function's callees are done.
  std::vector<std::pair<const FunctionFacts *, bool>> Pending;
  for (const FunctionFacts &Root : llvm::make_second_range(Source.Functions))
    Pending.emplace_back(&Root, false);
  // The order decides which place a message names, so no hash may decide it.
  std::ranges::sort(Pending, std::greater(), [](const auto &Each) {
    return std::tie(Each.first->Where, Each.first->Name);
  });
  auto Push = [&](SymbolKey Callee) {
    for (const FunctionFacts *Definition : definitionsOf(Callee))
      Pending.emplace_back(Definition, false);
  };
  while (!Pending.empty()) {
    const auto [Function, IsDone] = Pending.back();
    Pending.pop_back();
    if (IsDone)
      Order.push_back(Function);
    if (!Seen.insert(Function).second)
      continue;
    Pending.emplace_back(Function, true);
    for (const Call &Made : Function->Calls)
      Push(Made.Callee);
    for (const Fact &F : Function->Facts)
      if (F.Is == Fact::FunctionAddress)
        Push(F.Other);
  }
  return Order;
}

static std::optional<FunctionRole> suggestRole(const Call &Made) {
  auto Takes = [&](Argument::Kind Is) {
    return llvm::is_contained(
        llvm::map_range(Made.Arguments, std::mem_fn(&Argument::Is)), Is);
  };
  const bool GivesMemory = Made.Result.Is == Argument::Memory;
  // A function that takes only a pointer, and returns none, probably frees it.
  const bool MayKeep = Takes(Argument::Memory) && Made.Arguments.size() > 1;
  if (!Takes(Argument::Length))
    return GivesMemory || MayKeep ? FunctionRole::Holds : FunctionRole::Ignores;
  // A function that takes memory and a length may well write it to a file.
  if (!GivesMemory)
    return std::nullopt;
  return Takes(Argument::Memory) ? FunctionRole::Reallocates
                                 : FunctionRole::Allocates;
}

Assumption assumeOfCall(const Call &Made, Code Why, const Location &Where) {
  if (Made.Name.empty())
    return {{because(Code::IndirectCall), Where}};
  return {{because(Why, Made.Name), Where}, suggestRole(Made)};
}

} // namespace padlint
