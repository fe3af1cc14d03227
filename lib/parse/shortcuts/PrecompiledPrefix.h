// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The header that many C files start with, parsed once.

#ifndef PADLINT_PARSE_SHORTCUTS_PRECOMPILEDPREFIX_H
#define PADLINT_PARSE_SHORTCUTS_PRECOMPILEDPREFIX_H

#include "parse/shortcuts/LeadingIncludes.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class PrecompiledPreamble;
} // namespace clang

namespace padlint {

/// The header is parsed whole, with no shortcut, and its records are collected
/// there and then. A file that starts after it sees just what it would have
/// seen, if the directives before the header and the header's text do not
/// touch.
class PrecompiledPrefix {
public:
  PrecompiledPrefix(StringRef Path, const ParseTask &Task,
                    const FileSystem &Files);

  /// For a file with the same flags.
  bool serves(const LeadingIncludes &Start) const;
  void attach(clang::CompilerInvocation &Invocation, FileSystem &Files) const;

  const Program &program() const { return Collected; }
  const IncludeGraph &includes() const { return Includes; }
  /// See MacroHazards::Matters.
  ArrayRef<std::string> matteringMacros() const { return Mattering; }
  /// The next value of __COUNTER__, which Clang does not restore from a
  /// preamble.
  unsigned counter() const { return Counter; }

private:
  class Builder;
  class Recorder;
  enum class Look : uint8_t { Status, Read, RealPath };

  /// Null if it cannot serve.
  std::shared_ptr<const clang::PrecompiledPreamble> Built;
  Program Collected;
  IncludeGraph Includes;
  std::vector<std::string> Mattering;
  unsigned Counter = 0;
  llvm::StringSet<> Identifiers;
  llvm::StringSet<> ChangedMacros;
  llvm::DenseSet<llvm::sys::fs::UniqueID> Entered;
  /// Each file that is served repeats these, so that the cache knows of them.
  std::set<std::pair<std::string, Look>> Looks;
};

/// A worker's prefixes. It builds one once several files have started with it.
class PrecompiledPrefixes {
public:
  /// The result lasts until the next call.
  const PrecompiledPrefix *find(const ParseTask &Task, const FileSystem &Files);

private:
  struct Candidate {
    unsigned Count = 0;
    std::unique_ptr<PrecompiledPrefix> Prefix;
  };
  /// By a hash of the flags, and the path.
  std::map<std::pair<uint64_t, std::string>, Candidate> Candidates;
  /// Those with a prefix, the last to have served last.
  llvm::SetVector<Candidate *> Held;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_PRECOMPILEDPREFIX_H
