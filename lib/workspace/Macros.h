// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The definitions of the project's macros, in every branch, as raw text.

#ifndef PADLINT_WORKSPACE_MACROS_H
#define PADLINT_WORKSPACE_MACROS_H

#include "model/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

class Macros {
public:
  struct Definition {
    StringRef File;
    /// The whole file.
    StringRef Text;
    /// Of the body.
    unsigned Begin = 0;
    unsigned End = 0;
    /// No parse has read it.
    bool IsInactive = false;
    /// It stands under an #ifndef of its own name, so -D may replace it.
    bool IsDefault = false;
  };

  /// \p IsInactive tells whether a position is in a branch that was not parsed.
  void addFile(StringRef File, StringRef Text,
               llvm::function_ref<bool(unsigned)> IsInactive);

  ArrayRef<Definition> definitionsOf(StringRef Name) const;

  /// The definitions, of \p Name or of a macro that it uses, with which another
  /// build may give a statement another meaning. One that gives a number or an
  /// attribute does not.
  ArrayRef<Definition> alternativesOf(StringRef Name) const;

private:
  bool mayChangeMeaning(const Definition &Macro) const;
  bool hasCode(const Definition &Macro, llvm::StringSet<> &Seen) const;

  llvm::StringMap<SmallVector<Definition, 1>> ByName;
  mutable llvm::StringMap<SmallVector<Definition, 0>> Alternatives;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_MACROS_H
