// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells whether a file means the same with standard headers read ahead of it.

#ifndef PADLINT_FRONTEND_LIBRARYGUARD_H
#define PADLINT_FRONTEND_LIBRARYGUARD_H

#include "model/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <vector>

namespace clang {
class CompilerInstance;
class PPCallbacks;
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
  /// A macro of any other name would have changed nothing.
  llvm::StringSet<> Identifiers;
};

/// Fills \p Into, which is whole once the main file ends.
std::unique_ptr<clang::PPCallbacks>
traceLibrary(clang::CompilerInstance &Compiler, LibraryTrace &Into);

/// For a parse that starts after the headers of \p Trace. C++ lets standard
/// headers come in any order and include each other, so that is harmless unless
/// the file sets a macro or a packing that a header would have seen, or uses a
/// header's macro before it includes it. Then this sets \p IsSpoilt.
std::unique_ptr<clang::PPCallbacks>
guardLibrary(clang::CompilerInstance &Compiler, const LibraryTrace &Trace,
             bool &IsSpoilt);

} // namespace padlint

#endif // PADLINT_FRONTEND_LIBRARYGUARD_H
