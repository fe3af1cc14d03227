// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Notes the text that a parse passes over, and the names that it may use.

#ifndef PADLINT_EXTRACT_UNSEENTEXT_H
#define PADLINT_EXTRACT_UNSEENTEXT_H

#include "extract/FactBuilder.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace padlint {

class UnseenText {
public:
  /// Follows the files, branches and macros of \p Macros from now on.
  void watch(clang::Preprocessor &Macros);

  /// Call for each declaration outside the system's headers, before finish().
  void visit(const clang::Decl &D, Extraction &Unit);

  void finish(Extraction &Unit);

private:
  class Watcher;
  struct Expansion {
    const clang::IdentifierInfo *Name;
    clang::SourceLocation Loc;
    /// How many branches had been skipped by then.
    unsigned SkippedBefore;
  };

  void add(const clang::SourceManager &Sources, clang::SourceRange Range,
           UnseenRange::Kind Is);
  void readSkippedBranches(const clang::ASTContext &Context);
  void visitFunction(const clang::FunctionDecl &Function);
  std::optional<Mention> nameWithin(const clang::Decl &Scope,
                                    Extraction &Unit) const;
  void addMemberNames(const clang::RecordDecl &Class, Extraction &Unit) const;
  void addLocalNames(const clang::FunctionDecl &Function,
                     Extraction &Unit) const;

  /// Each reading of a file of the user's.
  std::map<clang::FileID, std::vector<UnseenRange>> Ranges;
  /// These are only noted during the parse, since a plugin seldom needs them.
  std::vector<clang::SourceRange> Skipped;
  std::vector<Expansion> Expansions;
  /// Where a macro is used that a skipped branch defines otherwise.
  std::set<std::pair<clang::FileID, unsigned>> Varying;
  std::vector<const clang::MacroInfo *> BraceMacros;
  std::vector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::RecordDecl *> Classes;
  /// The parts of templates, and where those end that some instantiation has.
  std::vector<clang::SourceRange> TemplateParts;
  llvm::DenseSet<clang::SourceLocation> Instantiated;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_UNSEENTEXT_H
