// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps from the parser the C code that records do not need.

#ifndef PADLINT_PARSE_SHORTCUTS_CODEHIDER_H
#define PADLINT_PARSE_SHORTCUTS_CODEHIDER_H

#include "parse/ParseOptions.h"
#include "parse/shortcuts/Hideable.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

class MacroHazards;

/// Much of the time to parse a C file goes to its headers' functions,
/// and one global's initializer can cost as much as a hundred
/// files. This blanks them out, keeping every other byte in its place, except
/// for the declarations that the main file names. If a parse shows that
/// something was needed after all, it is run again with it. One hider serves
/// many files, so each header is searched, and each lesson learnt, once.
class CodeHider {
public:
  /// \p Files as the parse of \p MainFile should see them. It refers to this.
  FileSystem hideIn(const FileSystem &Files, StringRef MainFile);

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

  struct Stretch : Hideable {
    bool IsNeeded = false;
    bool IsHidden = false;
  };
  struct Source {
    std::string Text;
    std::vector<Stretch> Stretches;
    /// The size of Needed when IsNeeded was last set.
    size_t Lessons = 0;
  };

  void keep(std::vector<Hideable> Found, Source &Into);
  StringRef thin(StringRef Text, bool IsHeader);

  /// By a hash of the text.
  std::map<uint64_t, Source> Sources;
  size_t HeldBytes = 0;
  /// Holds the text of every name.
  llvm::StringSet<> Names;
  /// Code that mentions any of these is never hidden.
  llvm::StringSet<> Needed;
  llvm::StringSet<> InMainFile;
  llvm::SmallPtrSet<const Source *, 32> Opened;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_CODEHIDER_H
