// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells what the macros in code that is passed over might have done.

#ifndef PADLINT_PARSE_SHORTCUTS_MACROHAZARDS_H
#define PADLINT_PARSE_SHORTCUTS_MACROHAZARDS_H

#include "model/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class IdentifierInfo;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace padlint {

/// One object serves one run of Clang.
class MacroHazards {
public:
  /// A set of these describes all that a word may expand to.
  enum Hazard : uint8_t {
    /// It may define a record, change the packing, or hide a brace.
    Matters = 1,
    /// It makes new names, which may be macros too.
    Pastes = 2,
    /// It advances __COUNTER__.
    Counts = 4,
  };
  struct Expansion {
    unsigned Hazards = 0;
    /// Of the macros on the way. It is the same in another run of Clang if they
    /// differ only in their strings.
    uint64_t Fingerprint = 0;

    void add(const Expansion &Other) {
      Hazards |= Other.Hazards;
      Fingerprint += Other.Fingerprint;
    }
  };

  explicit MacroHazards(const clang::Preprocessor &Macros) : Macros(Macros) {}

  /// An answer may no longer hold once \p Name is defined.
  void noteDefined(const clang::IdentifierInfo *Name) {
    if (Named.contains(Name))
      Known.clear();
  }

  /// Null if the preprocessor has not met \p Word.
  const clang::IdentifierInfo *find(StringRef Word) const;
  /// Earlier definitions count too, since some ask at the end of the file.
  Expansion of(const clang::IdentifierInfo *Name);
  /// Call for each stretch of code that is passed over, with its words and all
  /// their hazards.
  void noteSkipped(ArrayRef<StringRef> Words, unsigned Hazards);
  bool hasSkippedCounter() const { return SkippedCounter; }

  std::vector<StringRef> findMattering();
  /// \p Names are those of a precompiled header, and must outlive this.
  void inherit(ArrayRef<std::string> Names) { Inherited = Names; }

  /// Whether code that was passed over may paste the name of a macro that
  /// matters.
  bool mayPasteMacro();

private:
  struct Answer {
    Expansion Expands;
    bool WasUsed = false;
  };
  using Coverage = llvm::DenseMap<const clang::MacroInfo *, uint64_t>;
  Expansion of(const clang::MacroInfo &Macro);
  uint64_t cover(StringRef Name, StringRef Word,
                 const clang::IdentifierInfo *Meaning, Coverage &Covered) const;

  const clang::Preprocessor &Macros;
  /// In the order in which they were first asked for.
  llvm::MapVector<const clang::MacroInfo *, Answer> Known;
  /// The words of all the macros that have been asked about.
  llvm::DenseSet<const clang::IdentifierInfo *> Named;
  /// The words of each stretch that pastes, by their numbers in PastedWords.
  std::vector<std::vector<unsigned>> Pasting;
  llvm::DenseMap<StringRef, unsigned> PastedWords;
  ArrayRef<std::string> Inherited;
  bool SkippedCounter = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_MACROHAZARDS_H
