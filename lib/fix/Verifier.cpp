// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Verifier.h"
#include "lex/RawTokens.h"
#include "model/Encoding.h"

namespace padlint {

namespace {
/// What must hold of the layouts that have one file, name and target.
struct LayoutSummary {
  uint64_t Largest = 0;
  std::set<uint64_t> Fields;
};
} // namespace

static std::map<std::tuple<StringRef, StringRef, StringRef>, LayoutSummary>
digestRecords(const Snapshot &S, const LintResult &Linted,
              ArrayRef<const Finding *> Promised) {
  std::set<Location> Applied;
  for (const Finding *F : Promised)
    Applied.insert(F->Where);
  std::map<std::tuple<StringRef, StringRef, StringRef>, LayoutSummary> Digests;
  for (const Entry &E : Linted.Results.Records) {
    uint64_t &Largest = Digests[{E.Where.File, E.Name, E.Triple}].Largest;
    Largest = std::max(Largest,
                       E.Size - (Applied.contains(E.Where) ? E.saving() : 0));
  }
  for (const Record &R : llvm::make_second_range(S.Source.Records)) {
    const auto Known =
        Digests.find({R.Where.File, R.Name, S.Source.targetOf(R).Triple});
    if (Known == Digests.end() || (R.ObjC && !R.isImplemented()))
      continue;
    uint64_t Sum = 0;
    for (const Field &F : R.Fields)
      if (!F.isUnnamed())
        Sum += stableHash(F.Name, F.TypeName, F.BitWidth, F.ExplicitAlign,
                          F.Packed, F.NoUniqueAddress, F.Visibility);
    Known->second.Fields.insert(Sum);
  }
  return Digests;
}

static std::map<std::tuple<StringRef, StringRef, uint64_t>, const OrderedList *>
digestLists(const Snapshot &S) {
  std::map<std::tuple<StringRef, StringRef, uint64_t>, const OrderedList *>
      Digests;
  for (const OrderedList &List : S.Source.Lists)
    if (List.Values)
      Digests.try_emplace({List.RecordName, List.Where.File, List.Values},
                          &List);
  return Digests;
}

/// The new errors whose line names a record, as a size assertion does. They
/// tell which edit is at fault without another parse.
static std::vector<Discrepancy> findErrorsNamingRecords(const Snapshot &Before,
                                                        const Snapshot &After) {
  std::multimap<StringRef, StringRef> NamesByLastPart;
  for (const Entry &E : Before.Checked.Results.Records)
    NamesByLastPart.emplace(StringRef(E.Name).substr(E.Name.rfind(':') + 1),
                            E.Name);
  std::set<Reason> Old;
  for (const Problem &P : Before.Source.QuotedErrors)
    Old.insert(P.Why);

  std::vector<Discrepancy> Found;
  for (const auto &[Why, Where] : After.Source.QuotedErrors) {
    std::set<StringRef> Named;
    RawTokens Line(Why.Names.back(), 0);
    while (const RawToken Word = Line.next())
      for (const auto &Each :
           llvm::make_range(NamesByLastPart.equal_range(Word.Text)))
        Named.insert(Each.second);
    if (Named.size() == 1 && !Old.contains(Why))
      Found.push_back({{{Code::BreaksBuild,
                         {},
                         {because(Code::CompileError, Why.Names.front())}},
                        {Where.File}},
                       Named.begin()->str()});
  }
  return Found;
}

std::vector<Discrepancy> findNewErrors(const Snapshot &Before,
                                       const Snapshot &After) {
  std::vector<Discrepancy> Found = findErrorsNamingRecords(Before, After);
  // Files that failed before read no edited definition, so they fail alike.
  // An edit may break only the code that GCC's version macros select.
  auto ErrorsOf = [](const Snapshot &S) {
    return llvm::concat<const Problem>(S.Source.Problems,
                                       S.Source.ParsedAsClang);
  };
  for (const Problem &P : ErrorsOf(After))
    if (llvm::none_of(ErrorsOf(Before), [&](const Problem &Old) {
          return Old.Where.File == P.Where.File && Old.Why == P.Why;
        }))
      Found.push_back({{{Code::BreaksBuild, {}, {P.Why}}, {P.Where.File}}, ""});
  if (!Found.empty())
    return Found;

  // Lines move, so warnings are counted by file and option.
  std::map<std::pair<StringRef, Reason>, int> Spare;
  for (const Problem &P : Before.Source.Warnings)
    ++Spare[{P.Where.File, P.Why}];
  for (const Problem &P : After.Source.Warnings)
    if (Spare[{P.Where.File, P.Why}]-- == 0)
      Found.push_back({{P.Why, {P.Where.File}}, ""});
  return Found;
}

/// By file and name, since a key may be made from a line.
static std::map<std::pair<StringRef, StringRef>, std::set<uint64_t>>
digestFunctions(const Snapshot &S, Sameness Level) {
  std::map<std::pair<StringRef, StringRef>, std::set<uint64_t>> Digests;
  for (const FunctionFacts &F : llvm::make_second_range(S.Source.Functions))
    Digests[{F.Where.File, F.Name}].insert(
        F.CalleeDigest + (Level >= Sameness::Values ? F.ValueDigest : 0) +
        (Level >= Sameness::Conversions ? F.ConversionDigest : 0));
  return Digests;
}

std::vector<Discrepancy> findChangedFunctions(const Snapshot &Before,
                                              const Snapshot &After,
                                              Sameness Level) {
  std::vector<Discrepancy> Found;
  const auto New = digestFunctions(After, Level);
  for (const auto &[Key, Old] : digestFunctions(Before, Level))
    if (const auto Now = New.find(Key); Now != New.end() && Now->second != Old)
      Found.push_back(
          {{because(Code::ChangesMeaning, Key.second), {Key.first.str()}}, ""});
  return Found;
}

/// Values may change if the user has accepted that a size or an offset is used.
static bool usesSizes(const Assumption &Made) {
  return llvm::is_contained({Code::SizeUsed, Code::OffsetUsed}, Made.root().Is);
}

std::vector<Discrepancy> findDiscrepancies(const Snapshot &Before,
                                           const Snapshot &After,
                                           ArrayRef<const Finding *> Applied) {
  std::vector<Discrepancy> Found = findNewErrors(Before, After);
  if (!Found.empty())
    return Found;

  std::set<StringRef> Edited;
  for (const Finding *F : Applied)
    Edited.insert(F->RecordName);
  const auto Actual = digestRecords(After, After.Checked, {});
  for (const auto &[Key, Promise] :
       digestRecords(Before, Before.Limited, Applied)) {
    const std::string Name = std::get<1>(Key).str();
    const auto Result = Actual.find(Key);
    // Elsewhere, a name that is made from __LINE__ may change as lines move.
    const bool IsEdited = Edited.contains(Name);
    if (Result == Actual.end() && !IsEdited)
      continue;
    // A record is smaller than promised if one inside it shrank too.
    if (Result == Actual.end() || Result->second.Largest > Promise.Largest) {
      Found.push_back({{because(Code::WrongSize, Name)}, Name});
    } else if (IsEdited && Result->second.Fields != Promise.Fields) {
      Found.push_back({{because(Code::ChangesFields, Name)}, Name});
    }
  }

  const auto OldLists = digestLists(Before);
  const auto NewLists = digestLists(After);
  auto Compare = [&](const auto &These, const auto &Those) {
    for (const auto &[Key, List] : These)
      if (!Those.contains(Key))
        Found.push_back(
            {{because(Code::ChangesValues), List->Where}, List->RecordName});
  };
  Compare(OldLists, NewLists);
  Compare(NewLists, OldLists);
  if (!Found.empty())
    return Found;
  const bool MayChangeValues = llvm::any_of(Applied, [&](const Finding *F) {
    return llvm::any_of(Before.assumptionsOf(F->Site), usesSizes);
  });
  return findChangedFunctions(Before, After,
                              MayChangeValues ? Sameness::Callees
                                              : Sameness::Conversions);
}

} // namespace padlint
