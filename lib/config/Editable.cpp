// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Editable.h"
#include "config/Vendored.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace padlint {

static std::optional<Reason> whyPublic(const Record &R, const Program &Source,
                                       const Settings &Config) {
  if (Config.PublicABI.matchesPath(R.Where.File))
    return because(Code::PublicSetting);
  if (Source.targetOf(R).Kernel &&
      llvm::is_contained(llvm::split(R.Where.File, '/'), "uapi"))
    return because(Code::KernelInterface);
  // Where a project says what it exports, a symbol that is merely visible is
  // not meant.
  const bool MarksExports =
      llvm::any_of(Source.PublicHeaders, [](const PublicHeader &Header) {
        return Header.Is != PublicHeader::Unmarked &&
               !whyInVendoredFolder(Header.Path);
      });
  for (const PublicHeader &Header : Source.PublicHeaders)
    if ((Header.Is != PublicHeader::Unmarked || !MarksExports) &&
        isUnder(R.Where.File, Header.Path))
      return because(Code::PublicInterface, Header.Symbol);
  return std::nullopt;
}

std::optional<Reason> whyNotEditable(const Record &R, const FileNotes &Notes,
                                     const Program &Source,
                                     const Settings &Config) {
  if (R.Author == Authorship::Macro)
    return because(Code::InMacro);
  if (R.Author != Authorship::User)
    return because(Code::InSystemHeader);
  if (std::optional<Reason> Obstacle =
          whyNotEditable(R.Where.File, Notes, Config))
    return Obstacle;
  return Config.AllowsABI ? std::nullopt : whyPublic(R, Source, Config);
}

std::optional<Reason> whyNotEditable(StringRef File, const FileNotes &Notes,
                                     const Settings &Config) {
  if (Notes.Generated)
    return because(Code::Generated);
  // A shard of format 1 may not say so in its notes.
  const Reason Vendored =
      Notes.Vendored ? Notes.Vendored : whyInVendoredFolder(File);
  return Vendored && !Config.AllowsVendored ? std::optional(Vendored)
                                            : std::nullopt;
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
