// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells whether a file means the same with standard headers read ahead of it.

#ifndef PADLINT_PARSE_SHORTCUTS_LIBRARYGUARD_H
#define PADLINT_PARSE_SHORTCUTS_LIBRARYGUARD_H

#include "model/LLVM.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <vector>

namespace clang {
class ASTContext;
class CompilerInstance;
} // namespace clang

namespace padlint {

/// What the preprocessor did with a set of standard headers.
struct LibraryTrace {
  using FileId = llvm::sys::fs::UniqueID;
  struct File {
    /// Absolute.
    std::string Path;
    std::vector<FileId> Includes;
  };

  llvm::DenseMap<FileId, File> Files;
  /// The files that define each macro.
  llvm::StringMap<std::vector<FileId>> Definers;
  /// What was looked for on the search path.
  llvm::StringSet<> HeaderNames;
  /// Where on that path something was found.
  llvm::StringSet<> Folders;
  /// A macro of any other name would have changed nothing.
  llvm::StringSet<> Identifiers;
};

/// Has the run of \p Compiler fill \p Into.
void traceLibrary(clang::CompilerInstance &Compiler, LibraryTrace &Into);

struct GuardReport {
  /// Where a parse without the traced files would first have read each.
  llvm::DenseMap<LibraryTrace::FileId, clang::SourceLocation> ReachedAt;
  /// The file has by now included all that was traced.
  bool ReachedAll = false;
  /// It set a macro or a packing that a header would have seen, or used a
  /// header's macro before it included the header.
  bool IsSpoilt = false;
};

/// Keeps \p Into up to date in a run that starts after the headers of \p Trace.
/// C++ lets standard headers come in any order and include each other, so that
/// is harmless but for what the report tells.
void guardLibrary(clang::CompilerInstance &Compiler, const LibraryTrace &Trace,
                  GuardReport &Into);

/// Whether the traced declarations may have changed the meaning of the file of
/// \p Found. So they may if it names one above the #include that brings it, or
/// without one: that is an error, or else it chooses another overload.
bool usesLibraryEarly(const GuardReport &Found,
                      const clang::ASTContext &Context);

/// Whether the user's code can test what is declared without an error, as
/// SFINAE does. Such a file must not see a header that it does not include.
bool probesDeclarations(const clang::ASTContext &Context);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_LIBRARYGUARD_H
