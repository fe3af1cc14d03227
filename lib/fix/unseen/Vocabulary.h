// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the names in unparsed text may stand for.

#ifndef PADLINT_FIX_UNSEEN_VOCABULARY_H
#define PADLINT_FIX_UNSEEN_VOCABULARY_H

#include "lex/RawTokens.h"
#include "model/Program.h"
#include "model/SourceNotes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

using SiteSet = std::set<SiteId>;

/// The records that a name involves, by what kind of name it is.
struct Meaning {
  SiteSet Types;
  SiteSet Objects;
  SiteSet Functions;

  SiteSet all() const;
  void add(const Meaning &Other);
};

/// The text that a macro stands for, without its name and parameters.
struct MacroBody {
  StringRef File;
  StringRef Text;
  unsigned Begin = 0;
  unsigned End = 0;
};

/// If \p Directive, a token of \p Text, defines a macro: its name and its body.
std::optional<std::pair<StringRef, MacroBody>>
readDefinition(StringRef File, StringRef Text, const RawToken &Directive);

class Vocabulary {
public:
  /// Reads the macros of all the files of \p Source. It points into their text.
  Vocabulary(const Program &Source, SourceReader Read);

  void addMacros(StringRef File, StringRef Text);

  /// What \p Name means at \p Position of \p File. It \p IsMember after `.` or
  /// `->`.
  Meaning lookUp(StringRef Name, StringRef File, unsigned Position,
                 bool IsMember = false) const;
  /// Its definitions, in any configuration.
  ArrayRef<MacroBody> macros(StringRef Name) const;
  /// Whether some file that was parsed defines the function \p Name.
  bool isDefined(StringRef Name) const { return Functions.contains(Name); }

  /// The records for which a parse has seen a list whose brace is at \p
  /// Position.
  SiteSet ownersOfList(StringRef File, unsigned Position) const;
  /// The last record that \p File defines before \p Position, if there is one.
  SiteSet recordBefore(StringRef File, unsigned Position) const;
  /// \p Sites, and the records within them.
  SiteSet withParts(SiteSet Sites) const;
  /// Whether a list gives values to the fields of \p Site, and not to a
  /// constructor.
  bool mayBeAggregate(SiteId Site) const {
    return !HaveConstructors.contains(Site);
  }

  bool hasCXX() const { return HasCXX; }

private:
  llvm::StringMap<SmallVector<const Mention *, 1>> Mentions;
  llvm::StringMap<SmallVector<MacroBody, 1>> Macros;
  llvm::StringSet<> Functions;
  std::map<std::pair<StringRef, unsigned>, SiteSet> Lists;
  std::map<std::pair<StringRef, unsigned>, SiteId> Definitions;
  std::map<SiteId, SiteSet> Parts;
  SiteSet HaveConstructors;
  bool HasCXX = false;
};

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_VOCABULARY_H
