// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the #if groups that a missing header could have decided otherwise.

#ifndef PADLINT_PARSE_SDK_CONDITIONWATCHER_H
#define PADLINT_PARSE_SDK_CONDITIONWATCHER_H

#include "ast/ParseErrors.h"
#include "clang/Lex/PPCallbacks.h"

namespace padlint {

/// A macro is unknown if it is tested, and nothing in sight defines it,
/// undefines it or would do so in another configuration.
class ConditionWatcher final : public clang::PPCallbacks {
public:
  explicit ConditionWatcher(clang::Preprocessor &Reader);

  /// Fills in the groups and the skipped text of \p Errors, after the parse.
  void finish(ParseErrors &Errors);

  using Location = clang::SourceLocation;
  void If(Location Loc, clang::SourceRange Condition,
          ConditionValueKind) override;
  void Elif(Location Loc, clang::SourceRange Condition, ConditionValueKind,
            Location) override;
  void Ifdef(Location Loc, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(Location Loc, const clang::Token &Name,
              const clang::MacroDefinition &Definition) override {
    Ifdef(Loc, Name, Definition);
  }
  void Endif(Location Loc, Location) override;
  void Defined(const clang::Token &Name, const clang::MacroDefinition &,
               clang::SourceRange) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    clang::SourceRange, const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    MacroDefined(Name, nullptr);
  }
  void SourceRangeSkipped(clang::SourceRange Range, Location) override;

private:
  struct Group {
    clang::SourceRange Whole;
    /// The macros that its evaluated conditions read.
    SmallVector<std::string, 1> Tested = {};
    SmallVector<clang::SourceRange, 1> Conditions = {};
    SmallVector<clang::SourceRange, 1> SkippedArms = {};
    std::optional<size_t> Parent = {};
  };

  void addCondition(clang::SourceRange Condition);
  UndecidedGroup describe(size_t Index);
  /// The unknown macro that decides the group, or nothing.
  StringRef findDecider(size_t Index);
  StringRef findSource(StringRef Macro);

  clang::Preprocessor &Reader;
  std::vector<Group> Groups;
  std::optional<size_t> Open;
  /// The one whose #endif came last.
  size_t Closed = 0;
  /// Of the condition that is being read.
  SmallVector<std::string, 1> Pending;
  /// For each macro that is not unknown, the groups that define it.
  llvm::StringMap<SmallVector<size_t, 1>> Definers;
  std::map<size_t, std::string> Deciders;
};

} // namespace padlint

#endif // PADLINT_PARSE_SDK_CONDITIONWATCHER_H
