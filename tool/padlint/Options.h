// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The command line.

#ifndef PADLINT_TOOL_PADLINT_OPTIONS_H
#define PADLINT_TOOL_PADLINT_OPTIONS_H

#include "config/Settings.h"
#include "project/Analyser.h"
#include "project/Jobs.h"

namespace padlint {

enum class Verb : uint8_t {
  Check,
  Show,
  Verify,
  Fix,
  Diff,
  Merge,
  Serve,
  Census,
  Advise
};
enum class Format : uint8_t {
  Text,
  JSON,
  SARIF,
  GitHub,
  Markdown,
  HTML,
  GitLab
};

/// The other formats are lists of findings.
inline bool isDocument(Format Style) {
  return Style <= Format::JSON || Style == Format::Markdown ||
         Style == Format::HTML;
}

/// What a census is taken from, and what is made of it.
struct CensusOptions {
  bool IsWanted = false;
  std::optional<std::string> Command;
  std::optional<std::string> ProfilePath;
  std::string SavePath;
  std::map<std::string, uint64_t> Counts;
  size_t Top = 0;
  bool WritesBudgets = false;
};

struct Options {
  Verb Action = Verb::Check;
  /// For `diff` and `merge`, the paths are reports.
  Inputs Given;
  /// Applies the options that override the settings file.
  std::function<Error(Settings &)> Override;
  AnalysisOptions Analysis;
  CensusOptions Counting;
  Format Style = Format::Text;
  std::string Output = "-";
  std::string WriteBaseline;
  std::optional<std::string> TestCommand;
  std::vector<std::string> Binaries;
  std::vector<std::string> WhatIfs;
  /// Zero without --shard.
  unsigned ShardIndex = 0;
  unsigned ShardCount = 0;
  bool Words = false;
  bool OnlyDiff = false;
  bool Narrows = false;
  bool Undo = false;
  bool Statistics = false;
};

/// Exits after --help and --version.
Expected<Options> parseOptions(ArrayRef<const char *> Arguments);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_OPTIONS_H
