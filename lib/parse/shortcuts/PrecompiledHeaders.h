// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Some standard headers, parsed once for many files.

#ifndef PADLINT_PARSE_SHORTCUTS_PRECOMPILEDHEADERS_H
#define PADLINT_PARSE_SHORTCUTS_PRECOMPILEDHEADERS_H

#include "parse/ParseOptions.h"
#include "parse/shortcuts/LibraryGuard.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class PrecompiledPreamble;
} // namespace clang

namespace padlint {

/// Names such as "<vector>", which last as long as the program.
using HeaderList = llvm::SetVector<StringRef>;

class PrecompiledHeaders {
public:
  /// Files can share a build only if this is the same for both.
  static std::vector<std::string>
  flagsOf(const clang::CompilerInvocation &Invocation);

  /// If the headers have errors, attach() serves no file.
  PrecompiledHeaders(HeaderList Headers,
                     const clang::CompilerInvocation &Invocation,
                     const FileSystem &Files);

  const HeaderList &headers() const { return Headers; }
  /// Has \p Invocation start after these headers, provided that it would find
  /// them in the same places. Its flags must be the build's. With \p NeedsAll,
  /// its file must include every one of them, and so sees no declaration that
  /// it would not see anyway.
  bool attach(clang::CompilerInvocation &Invocation, FileSystem &Files,
              bool NeedsAll) const;
  /// For a parse that is attached.
  void guard(clang::CompilerInstance &Compiler, GuardReport &Into) const {
    guardLibrary(Compiler, Trace, Into);
  }

private:
  HeaderList Headers;
  LibraryTrace Trace;
  std::shared_ptr<const clang::PrecompiledPreamble> Built;
  /// The folders of the search path that had a part in the build.
  std::vector<std::string> Folders;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_PRECOMPILEDHEADERS_H
