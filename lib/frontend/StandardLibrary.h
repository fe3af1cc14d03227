// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Precompiles the standard headers that a project's C++ files include.

#ifndef PADLINT_FRONTEND_STANDARDLIBRARY_H
#define PADLINT_FRONTEND_STANDARDLIBRARY_H

#include "frontend/LibraryGuard.h"
#include "frontend/Parse.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class PrecompiledPreamble;
} // namespace clang

namespace padlint {

/// The standard headers under one set of flags. They are most of the time to
/// parse a small C++ file, and unlike a project's own headers, they mean the
/// same in whichever order files include them.
class StandardLibrary {
public:
  /// Has \p Invocation start after the headers that earlier files included, if
  /// precompiling them pays, and its search path finds the same ones.
  bool attach(clang::CompilerInvocation &Invocation, FileSystem &Files);
  /// Notes which headers a parse includes.
  void watch(clang::CompilerInstance &Compiler);
  /// For a parse that was attached; see guardLibrary.
  void guard(clang::CompilerInstance &Compiler, bool &IsSpoilt) const;
  /// Call after each parse that was attached.
  void noteOutcome(bool Served) { Credit += Served ? 1 : -1; }

private:
  class Watcher;

  void build(const clang::CompilerInvocation &Invocation,
             const FileSystem &Files);

  /// Such as "<vector>".
  llvm::SetVector<StringRef> Included;
  /// The files since the last build that included more, and how many such files
  /// justify another.
  unsigned Misses = 0;
  unsigned Patience = 2;
  /// A parse that is not served is wasted, so this gives up when it runs out.
  int Credit = 3;

  std::shared_ptr<const clang::PrecompiledPreamble> Built;
  LibraryTrace Trace;
  /// The folders of the search path that had a part in the build.
  std::vector<std::string> Folders;
};

/// A worker's libraries.
class StandardLibraries {
public:
  /// The result lasts until the next call.
  StandardLibrary &find(const clang::CompilerInvocation &Invocation);

private:
  std::map<std::vector<std::string>, StandardLibrary> ByFlags;
};

} // namespace padlint

#endif // PADLINT_FRONTEND_STANDARDLIBRARY_H
