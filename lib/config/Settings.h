// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a project asks of padlint, in .padlint.yaml and in options.

#ifndef PADLINT_CONFIG_SETTINGS_H
#define PADLINT_CONFIG_SETTINGS_H

#include "config/Patterns.h"
#include "facts/Program.h"
#include "model/Allocator.h"
#include "model/FunctionRole.h"
#include <map>

namespace padlint {

inline constexpr StringRef SettingsFileName = ".padlint.yaml";

struct Budget {
  /// As written in the settings.
  std::string Name;
  unsigned Line = 0;
  Patterns Records;
  std::optional<uint64_t> MaxSize;
  std::optional<uint64_t> MaxBucket;
  std::optional<uint64_t> MaxFootprint;
  std::optional<uint64_t> ExactSize;
  std::optional<uint64_t> MaxLines;
  /// Fields that must lie on one cache line, and fields of which no two may.
  std::vector<std::string> SameLine;
  std::vector<std::string> SeparateLines;
};

struct Settings {
  /// The absolute folder that paths in settings and reports start from.
  std::string Root;
  Patterns Exclude;
  Patterns PublicABI;
  Patterns Keep;
  /// If not empty, only these records are reported.
  Patterns Only;
  std::vector<Budget> Budgets;
  std::vector<std::string> Targets;
  std::vector<std::string> ExtraArgs;
  std::vector<std::string> RemovedArgs;
  /// Globs of the compilers that may be run. Only an option sets them.
  std::vector<std::string> QueryDrivers;
  /// Unrounded instance sizes, in bytes, of classes that are out of sight.
  std::map<std::string, uint64_t> SuperclassSizes;
  /// Adds to the table of functions that are judged by their names.
  std::map<std::string, FunctionRole> Functions;
  /// Absolute, or empty.
  std::string Baseline;
  uint64_t MinSaving = 0;
  std::optional<Allocator> Heap;
  bool HeapOnly = false;
  bool SystemHeaders = false;
  bool ReportUnusedSuppressions = false;
  bool ChecksExposedPadding = false;
  bool FailsOnUnusedBudgets = false;
  /// A file that fails to parse is listed, and fails no run.
  bool AllowsErrors = false;
  /// Other projects' code gets no finding, except under these absolute paths.
  bool HidesVendored = false;
  std::vector<std::string> NamedVendored;
  /// What `show` adds to each entry.
  bool Explain = false;
  bool Expands = false;
  bool ListsContainers = false;
  /// `fix` may edit a public interface, or another project's code.
  bool AllowsABI = false;
  bool AllowsVendored = false;
  bool AllowsUnproven = false;
  /// Nobody will read the order of a record that is kept.
  bool OnlyFindings = false;

  /// Whether --record leaves \p R, a record or an entry, in the report.
  bool selects(const auto &R, const Program &Source) const {
    return Only.empty() || Only.matchesRecord(R) ||
           llvm::any_of(Source.typedefsOf(R.Name),
                        [&](StringRef Name) { return Only.matches(Name); });
  }
};

/// Parses \p Text as the settings file at the absolute \p Path.
Expected<Settings> parseSettings(StringRef Text, StringRef Path);

/// \p Base, with what \p Text, in the form of a settings file, says.
Expected<Settings> overrideSettings(Settings Base, StringRef Text);

/// Turns on the rule \p Name, which is off by default.
Error enableRule(StringRef Name, Settings &Config);

/// The Git checkout that holds \p Folder, or else \p Folder.
std::string findRepository(StringRef Folder);

/// Reads the nearest settings file at or above \p Folder. Without one, the
/// root is the enclosing Git checkout, or else \p Folder.
Expected<Settings> findSettings(StringRef Folder);

/// Fails unless \p Triple names an architecture.
Error checkTriple(StringRef Triple);

} // namespace padlint

#endif // PADLINT_CONFIG_SETTINGS_H
