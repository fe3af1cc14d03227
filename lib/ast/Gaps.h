// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a parse without the SDK had no way to know.

#ifndef PADLINT_AST_GAPS_H
#define PADLINT_AST_GAPS_H

#include "model/Reason.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace clang {
class FieldDecl;
class QualType;
class SourceManager;
} // namespace clang

namespace padlint {

/// Annotates the enumerations that stand in for unknown value types.
inline constexpr StringRef UnknownTypeMark = "padlint-unknown";

/// An #if whose outcome depends on a macro that a missing header may define.
struct UndecidedGroup {
  /// From the #if to the #endif.
  clang::SourceRange Whole;
  std::string Macro;
  SmallVector<clang::SourceRange, 1> SkippedArms;
  /// The words in those arms, and the macros that they define.
  llvm::StringSet<> SkippedWords;
  llvm::StringSet<> SkippedDefinitions;
};

struct Gaps {
  std::vector<UndecidedGroup> Undecided;
  /// All the text that the preprocessor skipped, sorted.
  std::vector<clang::SourceRange> Skipped;
  /// Unknown macros among the members of a class, for which a meaning was made
  /// up.
  llvm::StringSet<> GuessedMacros;
  /// The project's own.
  std::set<std::string> MissingHeaders;

  bool isSkipped(clang::SourceLocation Loc) const;
};

/// The undecided groups that bear on one record. A group around the record
/// decides only whether it exists, unless another arm defines it too.
class RecordGaps {
public:
  /// \p Heads are where the definitions of the record \p Name start.
  RecordGaps(const Gaps &All, const clang::SourceManager &Sources,
             StringRef Name, ArrayRef<clang::SourceLocation> Heads);

  ArrayRef<const UndecidedGroup *> groups() const { return Groups; }
  /// The innermost one that holds \p Loc, or null.
  const UndecidedGroup *around(clang::SourceLocation Loc) const;
  /// Why the type of \p Member may have another size in the real build.
  std::optional<Reason> doubtTypeOf(const clang::FieldDecl &Member) const;
  /// Likewise, for a macro in \p Declaration that another arm defines.
  std::optional<Reason> doubtText(clang::SourceRange Declaration) const;

private:
  std::optional<Reason> doubtType(clang::QualType Type, StringRef User) const;

  const clang::SourceManager &Sources;
  SmallVector<const UndecidedGroup *> Groups;
};

/// Appends \p Why unless \p Omissions has it.
void addOmission(std::vector<Reason> &Omissions, Reason Why);

} // namespace padlint

#endif // PADLINT_AST_GAPS_H
