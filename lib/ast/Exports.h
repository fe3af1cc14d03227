// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the headers that the callers of a library can see.

#ifndef PADLINT_AST_EXPORTS_H
#define PADLINT_AST_EXPORTS_H

#include "ast/IncludeGraph.h"
#include "ast/Places.h"
#include "facts/Program.h"
#include "clang/Basic/FileEntry.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class DeclaratorDecl;

} // namespace clang

namespace padlint {

/// It goes by definitions, which no shortcut hides, and not by prototypes.
class ExportFinder {
public:
  /// Call for each function and variable.
  void visit(const clang::DeclaratorDecl &Symbol);

  void finish(const clang::SourceManager &Sources, Places &Where,
              ArrayRef<const IncludeGraph *> Includes, Program &Into) const;

private:
  struct Export {
    const clang::DeclaratorDecl *Prototype = nullptr;
    bool IsMarked = false;
  };

  /// The first of each header.
  std::map<clang::FileID, Export> Exports;
};

} // namespace padlint

#endif // PADLINT_AST_EXPORTS_H
