// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs Clang on files, by the first strategy that works for each.

#ifndef PADLINT_PARSE_PARSER_H
#define PADLINT_PARSE_PARSER_H

#include "parse/ParseOptions.h"

namespace padlint {

class NamedModules;
class Strategy;

/// Reads through the file system that it is given, and leaves no file behind.
/// Whatever goes wrong becomes one of the program's problems.
class Parser {
public:
  explicit Parser(ParseOptions Options);
  ~Parser();

  Program parse(const Command &Compile, const FileSystem &Files);

  /// Parses \p Original for each of its targets.
  Program parse(const Job &Original, const Settings &Config,
                const FileSystem &Files);

  /// The strategy of each run of Clang for the last command.
  ArrayRef<StringRef> attempts() const { return Attempts; }

private:
  Program parseAsGiven(const Command &Compile, FileSystem Files);
  Program tryStrategies(const Command &Compile,
                        const clang::CompilerInvocation &Invocation,
                        const FileSystem &Files);

  ParseOptions Options;
  std::vector<std::unique_ptr<Strategy>> Strategies;
  std::unique_ptr<NamedModules> Modules;
  SmallVector<StringRef> Attempts;
};

} // namespace padlint

#endif // PADLINT_PARSE_PARSER_H
