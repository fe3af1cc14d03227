// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Decides which standard headers are worth precompiling, as files go by.

#ifndef PADLINT_PARSE_SHORTCUTS_STANDARDLIBRARY_H
#define PADLINT_PARSE_SHORTCUTS_STANDARDLIBRARY_H

#include "parse/shortcuts/PrecompiledHeaders.h"
#include <list>

namespace padlint {

/// The standard headers under one set of flags. They are most of the time to
/// parse a small C++ file, and unlike a project's own headers, they mean the
/// same in whichever order files include them.
class StandardLibrary {
public:
  /// Attaches the largest build that serves \p Invocation, if any does.
  const PrecompiledHeaders *attach(clang::CompilerInvocation &Invocation,
                                   FileSystem &Files);
  /// Call after each file, with the standard headers that it includes, and the
  /// build that served it, if one did.
  void learn(HeaderList Included, const PrecompiledHeaders *Served);
  /// Call for a file that probes declarations. Until then, one build holds all
  /// the headers that any file has included; from then on, each holds only
  /// those that several files have in common.
  void noteProbing();
  /// Call if a file was attached, and had to be parsed again.
  void noteWaste() { --Credit; }

private:
  /// The largest first.
  std::list<PrecompiledHeaders> Builds;
  /// The headers of the last file that was served poorly, and those for the
  /// next build.
  HeaderList Last;
  HeaderList Next;
  /// The files served poorly since the last build, and how many justify
  /// another.
  unsigned Misses = 0;
  unsigned Patience = 2;
  /// Each file served adds one. Nothing is attached once it runs out.
  int Credit = 3;
  bool ServesSupersets = true;
};

/// A worker's libraries.
class StandardLibraries {
public:
  /// The result lasts until the next call.
  StandardLibrary &find(const clang::CompilerInvocation &Invocation);

private:
  std::map<std::vector<std::string>, StandardLibrary> ByFlags;
};

/// Adds to \p Into each standard header that \p Macros includes from now on.
void watchStandardHeaders(clang::Preprocessor &Macros, HeaderList &Into);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_STANDARDLIBRARY_H
