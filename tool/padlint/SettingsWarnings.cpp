// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SettingsWarnings.h"
#include "model/Location.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

/// Clang takes a system that it does not know for none.
static bool mayMisspellSystem(StringRef Target) {
  auto SaysNone = [](StringRef Part) {
    return llvm::is_contained(
        {"none", "unknown", "elf", "macho", "eabi", "eabihf"}, Part);
  };
  return Target.contains('-') &&
         llvm::Triple(llvm::Triple::normalize(Target)).isOSUnknown() &&
         llvm::none_of(llvm::split(Target, '-'), SaysNone);
}

std::vector<std::string> findSettingsWarnings(const Settings &Config,
                                              StringRef WorkingFolder) {
  std::vector<std::string> SettingsWarnings;
  for (const std::string &Target : Config.Targets)
    if (mayMisspellSystem(Target))
      SettingsWarnings.push_back(
          "the target '" + Target +
          "' names no system that Clang knows, so its layouts are "
          "for bare metal");
  for (const StringRef Folder : {WorkingFolder, StringRef(Config.Root)}) {
    const std::string Stray = absoluteFrom(".padlint.yml", Folder);
    if (llvm::sys::fs::exists(Stray)) {
      SettingsWarnings.push_back(
          formatv("'{0}' is not read; the settings file is {1}",
                  relativeTo(Stray, WorkingFolder), SettingsFileName));
      break;
    }
  }
  return SettingsWarnings;
}

} // namespace padlint
