// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the headers that a file has entered by the time of its first token.

#ifndef PADLINT_PARSE_SHORTCUTS_LEAD_H
#define PADLINT_PARSE_SHORTCUTS_LEAD_H

#include "parse/Strategy.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

/// A header that nothing but directives comes before.
struct Lead {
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
std::vector<Lead> findLeads(const clang::CompilerInvocation &Invocation,
                            const FileSystem &Files,
                            llvm::function_ref<bool(const Lead &)> Suffices);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_LEAD_H
