// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Xcode's build settings: assignments in layers, with conditions and
/// variables.

#ifndef PADLINT_XCODE_BUILDSETTINGS_H
#define PADLINT_XCODE_BUILDSETTINGS_H

#include "model/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace padlint {

class BuildSettings {
public:
  /// \p Key may end in conditions, as `ARCHS[sdk=macosx*]` does. A later
  /// assignment overrides an earlier one, which is its `$(inherited)`.
  void assign(StringRef Key, StringRef Value);
  /// Adds the assignments of an xcconfig file. It gives \p Include the name in
  /// each `#include`. An error has the line.
  Error assignAll(StringRef Text, llvm::function_ref<Error(StringRef)> Include);
  /// Gives a name such as `sdk` the value that conditions are held against.
  void setCondition(StringRef Name, StringRef Value);

  std::string value(StringRef Name);
  /// The value, split as a shell would.
  std::vector<std::string> list(StringRef Name) { return split(value(Name)); }
  bool isOn(StringRef Name) { return value(Name) == "YES"; }
  /// \p Text with its variables replaced.
  std::string expand(StringRef Text) { return expand(Text, "", 0); }

  static std::vector<std::string> split(StringRef Text);

private:
  struct Assignment {
    std::string Conditions;
    std::string Value;
  };

  bool holds(StringRef Conditions) const;
  /// The value of \p Name after its first \p Count assignments.
  std::string evaluate(StringRef Name, size_t Count);
  std::string expand(StringRef Text, StringRef Name, size_t Count);

  llvm::StringMap<std::vector<Assignment>> Assignments;
  llvm::StringMap<std::string> ConditionValues;
  std::map<std::pair<std::string, size_t>, std::string> Evaluated;
  unsigned Depth = 0;
};

} // namespace padlint

#endif // PADLINT_XCODE_BUILDSETTINGS_H
