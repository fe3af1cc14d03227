// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/sdk/ConditionWatcher.h"
#include "ast/Places.h"
#include "lex/RawTokens.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

ConditionWatcher::ConditionWatcher(Preprocessor &Reader) : Reader(Reader) {
  // Unlike a callback, this leaves out the operands that cannot matter.
  Reader.getDiagnostics().setSeverity(diag::warn_pp_undef_identifier,
                                      diag::Severity::Remark, {});
}

void ConditionWatcher::addCondition(SourceRange Condition) {
  if (!Open)
    return;
  Groups[*Open].Conditions.push_back(
      Reader.getSourceManager().getExpansionRange(Condition).getAsRange());
  Groups[*Open].Tested.append(std::exchange(Pending, {}));
}

void ConditionWatcher::If(Location Loc, SourceRange Condition,
                          ConditionValueKind) {
  Groups.push_back({.Whole = Loc, .Parent = Open});
  Open = Groups.size() - 1;
  addCondition({Loc, Condition.getEnd()});
}

void ConditionWatcher::Elif(Location Loc, SourceRange Condition,
                            ConditionValueKind, Location) {
  addCondition({Loc, Condition.getEnd()});
}

void ConditionWatcher::Ifdef(Location Loc, const Token &Name,
                             const MacroDefinition &Definition) {
  Defined(Name, Definition, {});
  If(Loc, Loc, CVK_NotEvaluated);
}

void ConditionWatcher::Endif(Location Loc, Location) {
  if (!Open)
    return;
  Closed = *Open;
  Groups[Closed].Whole.setEnd(Loc);
  Open = Groups[Closed].Parent;
}

void ConditionWatcher::Defined(const Token &Name, const MacroDefinition &,
                               SourceRange) {
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  Pending.emplace_back(Macro);
  // The stand-in tests the macros that it knows an SDK to leave alone.
  if (Reader.getSourceManager()
          .getFilename(Name.getLocation())
          .starts_with(BuiltinFolder))
    Definers.try_emplace(Macro);
}

void ConditionWatcher::MacroExpands(const Token &Name, const MacroDefinition &,
                                    SourceRange, const MacroArgs *) {
  if (Reader.isParsingIfOrElifDirective())
    Pending.emplace_back(Name.getIdentifierInfo()->getName());
}

void ConditionWatcher::MacroDefined(const Token &Name, const MacroDirective *) {
  auto &Places = Definers[Name.getIdentifierInfo()->getName()];
  if (Open && !Reader.getSourceManager().isInSystemHeader(Name.getLocation()))
    Places.push_back(*Open);
}

void ConditionWatcher::SourceRangeSkipped(SourceRange Range, Location) {
  if (Groups.empty())
    return;
  // An arm that ends in the #endif is told of after that.
  const bool IsLastArm = Groups[Closed].Whole.getEnd() > Range.getBegin() &&
                         Groups[Closed].Whole.getEnd() <= Range.getEnd();
  Group &Owner = Groups[IsLastArm ? Closed : Open.value_or(Closed)];
  Owner.SkippedArms.push_back(Range);
}

/// Whether \p Macro is of a family that is complete without the SDK: the
/// compiler's own, or the bounds of the system's version.
static bool isOfKnownFamily(StringRef Macro) {
  return (Macro.starts_with("__") || Macro.starts_with("MAC_OS_")) &&
         (Macro.ends_with("__") || Macro.ends_with("_ALLOWED") ||
          Macro.ends_with("_REQUIRED"));
}

StringRef ConditionWatcher::findSource(StringRef Macro) {
  const auto Known = Definers.find(Macro);
  if (Known == Definers.end())
    return isOfKnownFamily(Macro) || Reader.isMacroDefined(Macro) ? "" : Macro;
  for (const size_t Index : Known->second)
    if (const StringRef Source = findDecider(Index); !Source.empty())
      return Source;
  return "";
}

StringRef ConditionWatcher::findDecider(size_t Index) {
  // A group that defines what it tests, as a default does, finds itself empty.
  const auto [Entry, IsNew] = Deciders.try_emplace(Index);
  if (IsNew)
    for (const std::string &Macro : Groups[Index].Tested)
      if (Entry->second.empty())
        Entry->second = findSource(Macro);
  return Entry->second;
}

UndecidedGroup ConditionWatcher::describe(size_t Index) {
  const SourceManager &Sources = Reader.getSourceManager();
  UndecidedGroup Result;
  Result.Whole = Groups[Index].Whole;
  Result.SkippedArms = Groups[Index].SkippedArms;
  for (const SourceRange Arm : Result.SkippedArms) {
    const auto [File, Begin] = Sources.getDecomposedLoc(Arm.getBegin());
    const StringRef Text = Sources.getBufferData(File);
    const unsigned End = Sources.getFileOffset(Arm.getEnd());
    RawTokens Tokens(Text, Begin);
    for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
         Token = Tokens.next()) {
      if (Token.isWord()) {
        Result.SkippedWords.insert(Token.Text);
      } else if (Token.isDirective() && Token.directiveName() == "define") {
        RawTokens Words(Text, Token.Begin + 1);
        Words.next();
        const StringRef Name = Words.next().Text;
        Result.SkippedDefinitions.insert(Name);
        Definers[Name].push_back(Index);
      }
    }
  }
  return Result;
}

void ConditionWatcher::finish(ParseErrors &Errors) {
  const SourceManager &Sources = Reader.getSourceManager();
  std::map<size_t, UndecidedGroup> Described;
  for (auto [Index, Each] : llvm::enumerate(Groups)) {
    const SourceLocation Start = Each.Whole.getBegin();
    llvm::append_range(Errors.Unknown.Skipped, Each.SkippedArms);
    if (Sources.isInSystemHeader(Start) ||
        Sources.getFilename(Start).starts_with(BuiltinFolder)) {
      Each.Tested.clear();
      continue;
    }
    for (const auto &[Loc, Macro] : Errors.UndefinedInIf)
      for (const SourceRange Condition : Each.Conditions)
        if (Condition.fullyContains(Loc))
          Each.Tested.push_back(Macro);
    Described.emplace(Index, describe(Index));
  }
  std::ranges::sort(Errors.Unknown.Skipped, std::less(),
                    &SourceRange::getBegin);

  for (auto &[Index, Each] : Described) {
    Each.Macro = findDecider(Index);
    if (!Each.Macro.empty())
      Errors.Unknown.Undecided.push_back(std::move(Each));
  }
}

} // namespace padlint
