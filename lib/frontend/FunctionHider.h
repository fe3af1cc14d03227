// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps the functions of C headers from the parser.

#ifndef PADLINT_FRONTEND_FUNCTIONHIDER_H
#define PADLINT_FRONTEND_FUNCTIONHIDER_H

#include "frontend/Parse.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

class BodySkipper;

/// A third of the time to parse a C file goes to its headers' prototypes and
/// inline functions, which records almost never need. This blanks them out,
/// keeping every other byte in its place, unless the main file names them. If a
/// parse shows that one was needed after all, it is run again with it. One
/// hider serves many files, so each header is searched, and each lesson learnt,
/// once.
class FunctionHider {
public:
  /// \p Files as the parse of \p MainFile should see them. It refers to this.
  FileSystem hideIn(const FileSystem &Files, StringRef MainFile);

  /// Returns whether the parse that just ended missed something hidden.
  bool learn(const ParseErrors &Errors, const clang::ASTContext &Context,
             BodySkipper &Skipper);

private:
  class View;

  struct Function {
    unsigned Begin = 0;
    unsigned End = 0;
    StringRef Name;
    /// Each name in its text, once.
    std::vector<StringRef> Words;
    bool IsNeeded = false;
    bool IsHidden = false;
  };
  struct Header {
    std::string Text;
    std::vector<Function> Functions;
    /// The size of Needed when IsNeeded was last set.
    size_t Lessons = 0;
  };

  std::vector<Function> findFunctions(StringRef Text);
  StringRef thin(StringRef Text);

  /// By a hash of the text.
  std::map<uint64_t, Header> Headers;
  size_t HeldBytes = 0;
  /// Holds the text of every name.
  llvm::StringSet<> Names;
  /// A function that mentions any of these is never hidden.
  llvm::StringSet<> Needed;
  llvm::StringSet<> InMainFile;
  llvm::SmallPtrSet<const Header *, 32> Opened;
};

} // namespace padlint

#endif // PADLINT_FRONTEND_FUNCTIONHIDER_H
