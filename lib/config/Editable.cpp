// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Editable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace padlint {

std::optional<Reason> whyNotEditable(const Record &R, bool InGeneratedFile,
                                     const Settings &Config) {
  if (R.Author == Authorship::Macro)
    return because(Code::InMacro);
  if (R.Author != Authorship::User)
    return because(Code::InSystemHeader);

  if (Config.PublicABI.matchesPath(R.Where.File))
    return because(Code::PublicSetting);
  return whyNotEditable(R.Where.File, InGeneratedFile);
}

std::optional<Reason> whyNotEditable(StringRef File, bool IsGenerated) {
  if (IsGenerated)
    return because(Code::Generated);
  if (File.starts_with('/'))
    return std::nullopt;
  for (const StringRef Folder : llvm::split(File, '/'))
    if (llvm::is_contained({"vendor", "vendored", "third_party", "third-party",
                            "thirdparty", "3rdparty", "external",
                            "node_modules", "Pods", "_deps"},
                           Folder))
      return because(Code::VendoredFolder, Folder);
  return std::nullopt;
}

bool looksGenerated(StringRef Text) {
  if (Text.starts_with("#line 1 "))
    return true;
  // Generators say so at the top. "Generated" alone is too common in prose.
  const std::string Lowered = Text.take_front(1000).lower();
  const StringRef Top = Lowered;
  if (Top.contains("do not edit") || Top.contains("do not modify") ||
      Top.contains("made by gnu bison"))
    return true;
  // The plugins ask about every header of every file, and matching is slow.
  return Top.contains("generated") &&
         llvm::Regex(
             "@generated|auto(matically)?[- ]?generated|"
             "generated automatically|file (is|was) (machine[- ])?generated|"
             "(\\*|//)[ \t]*generated (by|from)")
             .match(Top);
}

} // namespace padlint
