// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the headers that a file has entered by the time of its first token.

#ifndef PADLINT_PARSE_SHORTCUTS_LEADINGINCLUDES_H
#define PADLINT_PARSE_SHORTCUTS_LEADINGINCLUDES_H

#include "parse/Strategy.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

/// A header that nothing but directives comes before.
struct LeadingIncludes {
  /// As Clang found it.
  std::string Path;
  /// What those directives name, what they define or undefine, and the files
  /// that they are in.
  std::set<std::string> Words;
  std::vector<std::string> Changed;
  std::vector<llvm::sys::fs::UniqueID> Files;
};

/// Runs only the preprocessor, and only that far. The outermost header comes
/// first. It stops early at one for which \p Suffices holds.
std::vector<LeadingIncludes>
findLeadingIncludes(const clang::CompilerInvocation &Invocation,
                    const FileSystem &Files,
                    llvm::function_ref<bool(const LeadingIncludes &)> Suffices);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_LEADINGINCLUDES_H
