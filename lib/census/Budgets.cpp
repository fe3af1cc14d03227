// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Budgets.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/YAMLParser.h"

namespace padlint {

/// A glob that matches only \p Name, as a YAML key.
static std::string quoteName(StringRef Name) {
  std::string Glob;
  for (const char Next : Name) {
    if (StringRef("*?[{\\").contains(Next))
      Glob += '\\';
    Glob += Next;
  }
  return '"' + llvm::yaml::escape(Glob, /*EscapePrintable=*/false) + '"';
}

/// A record that is always alone in its block may grow into the block's spare
/// room. In an array, or within another, every byte counts.
static std::string describeBudget(const Tally &Counted, const Report &Results) {
  const bool IsAlone =
      Counted.LoneCount == Counted.Count && !Counted.StaticCount;
  // A budget is for every layout of that name.
  uint64_t Limit = 0;
  for (const Entry &E : Results.Records)
    if (E.Name == Counted.Name)
      Limit = std::max(Limit, IsAlone ? E.Heap.Footprint : E.Size);
  return quoteName(Counted.Name) +
         (IsAlone ? ": {max-footprint: " : ": {max-size: ") +
         std::to_string(Limit) + "}";
}

static std::vector<std::string>
chooseBudgets(const Settings &Config, const Report &Results, size_t Most) {
  std::vector<Tally> Largest = Results.Counted->Records;
  std::ranges::stable_sort(Largest, std::greater(), &Tally::Footprint);
  std::vector<std::string> Lines;
  for (const Tally &Each : ArrayRef(Largest).take_front(Most)) {
    const auto Described =
        std::ranges::find(Results.Records, Each.Name, &Entry::Name);
    if (!Each.Footprint || Described == Results.Records.end() ||
        llvm::any_of(Config.Budgets, [&](const Budget &B) {
          return B.Records.matchesRecord(*Described);
        }))
      continue;
    if (std::string Line = describeBudget(Each, Results);
        !llvm::is_contained(Lines, Line))
      Lines.push_back(std::move(Line));
  }
  return Lines;
}

Expected<BudgetEdit> addBudgets(StringRef Text, const Settings &Config,
                                const Report &Results, size_t Most) {
  const std::vector<std::string> Lines = chooseBudgets(Config, Results, Most);
  BudgetEdit Result{Text.str(), Lines.size()};
  if (Lines.empty())
    return Result;
  const std::string LineEnd = Text.detectEOL() == "\r\n" ? "\r\n" : "\n";
  if (!withoutBOM(Text).empty() && !Text.ends_with("\n"))
    Result.Text += LineEnd;

  // The file is edited as text, to keep its comments, and then read to check
  // it.
  const llvm::Regex Key(
      "(^|\n)(budgets:)([ \t]*(\\{[ \t]*\\}|null|~))?[ \t]*(#[^\n]*)?\r?\n");
  const llvm::Regex FirstEntry("^([ \t]*(#[^\n]*)?\r?\n)*( *)([^ ]?)");
  SmallVector<StringRef> Groups;
  // Nothing can be added below a file that is one pair of braces.
  const bool IsBlock =
      FirstEntry.match(withoutBOM(Text), &Groups) && Groups.back() != "{";
  std::string Indent = "  ";
  if (Key.match(withoutBOM(Result.Text), &Groups)) {
    // New entries go above the comments, which belong to the entry below them.
    const size_t Position = Groups.front().end() - Result.Text.data();
    const size_t KeyEnd = Groups[2].end() - Result.Text.data();
    const size_t EmptyValue = Groups[3].size();
    FirstEntry.match(StringRef(Result.Text).substr(Position), &Groups);
    if (!Groups[3].empty())
      Indent = Groups[3];
    Result.Text.insert(Position,
                       Indent + llvm::join(Lines, LineEnd + Indent) + LineEnd);
    Result.Text.erase(KeyEnd, EmptyValue);
  } else {
    Result.Text += "budgets:" + LineEnd + Indent +
                   llvm::join(Lines, LineEnd + Indent) + LineEnd;
  }

  const std::optional<Settings> Check = llvm::expectedToOptional(
      parseSettings(Result.Text, absoluteFrom(SettingsFileName, Config.Root)));
  if (IsBlock && Check &&
      Check->Budgets.size() == Config.Budgets.size() + Lines.size())
    return Result;
  return createStringError(
      "cannot add to 'budgets' unless it has one entry to a line; add "
      "these yourself: " +
      llvm::join(Lines, ", "));
}

} // namespace padlint
