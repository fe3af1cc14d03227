// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Linkage.h"

namespace padlint {

namespace {

class LinkageCheck {
public:
  LinkageCheck(const Program &Source, const CallGraph &Calls,
               VerdictBuilder &Out)
      : Source(Source), Calls(Calls), Out(Out) {}

  void visit(const FunctionFacts &Function);
  void checkVariables();

private:
  void checkFact(const Fact &F, const Location &Where);
  void checkCallee(const Call &Made, const Location &Where);
  void checkAssembly(const std::string &Name, SymbolKey Type,
                     const Location &Where);
  void checkDefinitions(SymbolKey Type, const std::string &Name,
                        const Location &Where);
  void disagree(SymbolKey Declared, SymbolKey Defined, const std::string &Name,
                const Location &Where);

  const Program &Source;
  const CallGraph &Calls;
  VerdictBuilder &Out;
  llvm::MapVector<SymbolKey, SmallVector<std::pair<const Fact *, Location>, 0>>
      Variables;
};

} // namespace

void LinkageCheck::checkAssembly(const std::string &Name, SymbolKey Type,
                                 const Location &Where) {
  if (!Type || !Source.AssemblyWords.contains(Name))
    return;
  Out.limit(Type, {.Why = because(Code::Assembly), .Where = Where});
  Out.assumeReachable(Type, {{because(Code::Assembly), Where}});
}

void LinkageCheck::disagree(SymbolKey Declared, SymbolKey Defined,
                            const std::string &Name, const Location &Where) {
  for (const SymbolKey Type : {Declared, Defined})
    Out.assume(Type, {{because(Code::ConflictingTypes, Name), Where}});
  Out.assumeAlike(Declared, Defined, Where);
}

/// A record that passes between two files may have a definition in each.
void LinkageCheck::checkDefinitions(SymbolKey Type, const std::string &Name,
                                    const Location &Where) {
  for (const Shape *Own : Out.types().namedBy(Type, Where.File)) {
    for (const Shape *Other : Out.types().of(Own->Key)) {
      if (Other->Where.File == Own->Where.File || !Other->isOwn())
        continue;
      const Assumption Made{{because(Code::ConflictingTypes, Name), Where}};
      Out.assume(*Own, Made);
      Out.assume(*Other, Made);
    }
  }
}

void LinkageCheck::checkCallee(const Call &Made, const Location &Where) {
  if (!Made.Callee || Calls.roleOf(Made))
    return;
  const ArrayRef<const FunctionFacts *> Bodies =
      Calls.definitionsOf(Made.Callee);
  if (Bodies.empty()) {
    checkAssembly(Made.Name, Made.Type, Where);
    Out.assumeReachable(Made.Type,
                        assumeOfCall(Made, Code::UnknownFunction, Where));
  } else if (llvm::none_of(Bodies, [&](const FunctionFacts *Body) {
               return Body->Type == Made.Type;
             })) {
    disagree(Made.Type, Bodies.front()->Type, Made.Name, Where);
  } else if (Bodies.front()->Where.File != Where.File) {
    checkDefinitions(Made.Type, Made.Name, Where);
  }
}

void LinkageCheck::checkFact(const Fact &F, const Location &Where) {
  if (F.Is == Fact::Unknown) {
    Out.assume(F.Type, {{because(F.Why, F.Name), Where}});
  } else if (F.Is == Fact::Overlap) {
    Out.assume(F.Type, {{because(Code::UnionWith, F.Name), Where}});
    if (F.Other && F.Type < F.Other)
      Out.assumeAlike(F.Type, F.Other, Where);
    else if (!F.Other)
      Out.pins().noteCast(F.Type, Where);
  } else if (F.Is == Fact::FunctionAddress) {
    checkCallee({F.Other, F.Name, F.Type}, Where);
  } else {
    checkAssembly(F.Name, F.Type, Where);
    Variables[F.Other].emplace_back(&F, Where);
  }
}

void LinkageCheck::visit(const FunctionFacts &Function) {
  checkAssembly(Function.Name, Function.Type, Function.Where);
  for (const Call &Made : Function.Calls)
    checkCallee(Made, Function.locate(Made.Where));
  for (const Fact &F : Function.Facts)
    if (F.Is >= Fact::Unknown || F.Is == Fact::FunctionAddress)
      checkFact(F, Function.locate(F.Where));
}

void LinkageCheck::checkVariables() {
  for (const auto &Declarations : llvm::make_second_range(Variables)) {
    SmallVector<SymbolKey, 1> Defined;
    for (const Fact *F : llvm::make_first_range(Declarations))
      if (F->Is == Fact::Define)
        Defined.push_back(F->Type);
    for (const auto &[F, Where] : Declarations) {
      if (F->Is == Fact::Define)
        continue;
      if (Defined.empty())
        Out.assumeReachable(
            F->Type, {{because(Code::UndefinedVariable, F->Name), Where}});
      else if (!llvm::is_contained(Defined, F->Type))
        disagree(F->Type, Defined.front(), F->Name, Where);
      else
        checkDefinitions(F->Type, F->Name, Where);
    }
  }
}

void checkLinkage(const Program &Source, const CallGraph &Calls,
                  VerdictBuilder &Out) {
  LinkageCheck Check(Source, Calls, Out);
  for (const FunctionFacts *Function : Calls.bottomUp())
    Check.visit(*Function);
  Check.checkVariables();
}

} // namespace padlint
