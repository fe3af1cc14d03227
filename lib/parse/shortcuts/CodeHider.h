// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps from the parser the C code that records do not need.

#ifndef PADLINT_PARSE_SHORTCUTS_CODEHIDER_H
#define PADLINT_PARSE_SHORTCUTS_CODEHIDER_H

#include "parse/ParseOptions.h"
#include "parse/shortcuts/MacroHazards.h"
#include "parse/shortcuts/Stretches.h"

namespace clang {
class Decl;
} // namespace clang

namespace padlint {

/// Much of the time to parse a C file goes to its headers' functions, and one
/// large table can cost as much as a hundred files. This blanks out the tables,
/// and the text in which an earlier parse found nothing but functions. Every
/// other byte stays in its place. If a parse shows that something was needed
/// after all, it is run again with it. One hider serves many files.
class CodeHider {
public:
  /// \p Files as the parse of \p MainText should see them. It refers to this.
  FileSystem hideIn(const FileSystem &Files, StringRef MainText);
  /// Call before each parse.
  void watch(clang::Preprocessor &Macros);

  enum Lesson : uint8_t {
    NothingMissed,
    ShowsMore,  ///< The next parse will see what this one missed.
    CannotTell, ///< A function was undeclared, and none hidden has its name.
  };
  /// Call at the end of each parse.
  Lesson learn(const ParseErrors &Errors, const clang::ASTContext &Context,
               MacroHazards &Hazards);

private:
  class View;
  class Watcher;

  struct WordState {
    /// Some parse has needed the declarations of this name.
    bool IsWanted = false;
    /// A hash of the last main file that names it, or defines it by a macro.
    uint64_t NamedBy = 0;
    /// The last parse that was asked what it expands to, and the answer.
    unsigned AskedOf = 0;
    MacroHazards::Expansion Expands;
  };
  using Word = llvm::StringMapEntry<WordState>;

  struct Code : Stretch {
    explicit Code(const Stretch &Cut) : Stretch(Cut) {}
    /// A macro's use that declares nothing belongs to what follows it.
    bool mayBeAttribute() const { return IsMacroUse && State == Unknown; }

    enum : uint8_t {
      Unknown,
      /// The parse under way has found only functions in it so far.
      Unvetted,
      Hideable,
      Needed,
    } State = Unknown;
    bool IsHidden = false;
    /// How often it has met other macros than those of its Fingerprints.
    uint8_t Surprises = 0;
    /// How many of Words, which come first, are outside the braces.
    unsigned HeadSize = 0;
    std::vector<Word *> Words;
    SmallVector<Word *, 1> Declared;
    /// Those of its head's macros in the parses that found only functions.
    SmallVector<uint64_t, 1> Fingerprints;
  };
  struct Source {
    /// With the hidden code blanked out.
    std::string Text;
    /// By where each ends.
    std::map<unsigned, Code> Stretches;

    using Position = std::map<unsigned, Code>::iterator;
    void join(Position First, Position Last);
  };

  Word &intern(StringRef Text) { return *Words.try_emplace(Text).first; }
  bool isWanted(const Code &Each) const;
  void want(const clang::Decl &D);
  void readWords(Code &Into, StringRef Text);
  StringRef thin(StringRef Text);
  void noteDeclaration(const clang::Decl &D);
  MacroHazards::Expansion expand(const Code &Each, MacroHazards &Hazards) const;
  bool wasMissed(Code &Hidden, MacroHazards &Hazards) const;

  /// By a hash of the text.
  std::map<uint64_t, Source> Sources;
  size_t HeldBytes = 0;
  llvm::StringMap<WordState, llvm::BumpPtrAllocator> Words;

  // Of the parse under way.
  unsigned Parse = 0;
  uint64_t MainHash = 0;
  /// By the start of their text.
  llvm::DenseMap<const char *, Source *> Opened;
  /// The brackets that are open.
  int Depth = 0;
  bool IsInDeclaration = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_CODEHIDER_H
