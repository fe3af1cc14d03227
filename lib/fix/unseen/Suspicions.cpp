// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/Suspicions.h"
#include "fix/unseen/Inspector.h"
#include "fix/unseen/UnseenRanges.h"

namespace padlint {

static Code codeOf(UnseenRange::Kind Is) {
  return std::array{Code::InBranch, Code::InDroppedArgument,
                    Code::InUnusedMacro, Code::InTemplate}[Is];
}

std::vector<Suspicion> findSuspicions(const Program &Source,
                                      ArrayRef<std::string> Omitted,
                                      const KnownFunctions &Known,
                                      SourceReader Read) {
  const UnseenRanges Unseen = findUnseenRanges(Source);
  Vocabulary Names(Source, Read);
  for (const std::string &File : Omitted)
    if (!Unseen.contains(File))
      Names.addMacros(File, Read(File).value_or(""));

  std::vector<Suspicion> Found;
  auto Search = [&](StringRef File, SightTest Sight) {
    const StringRef Text = Read(File).value_or("");
    Inspector Reader(File, Text, Names, Known, Found);
    forEachStatement(File, Text, Names, Sight,
                     [&](const Statement &S) { Reader.inspect(S); });
  };
  for (const auto &[File, Ranges] : Unseen) {
    if (Ranges.empty())
      continue;
    Search(
        File,
        [&, All = ArrayRef(Ranges)](unsigned Position) -> std::optional<Code> {
          const auto *Range = llvm::partition_point(
              All, [&](const UnseenRange &R) { return R.End <= Position; });
          return Range != All.end() && Range->Begin <= Position
                     ? std::optional(codeOf(Range->Is))
                     : std::nullopt;
        });
  }
  for (const std::string &File : Omitted)
    if (!Unseen.contains(File))
      Search(File, [](unsigned) { return Code::InOmittedFile; });
  return Found;
}

std::set<OrderFact> freezeSuspects(ArrayRef<Suspicion> Suspicions) {
  std::set<OrderFact> Facts;
  std::set<std::pair<SiteId, bool>> Frozen;
  for (const Suspicion &Each : Suspicions) {
    const bool IsDoubt = Each.Is == Suspicion::Doubt;
    for (const SiteId Site : Each.Sites)
      if (Each.Is != Suspicion::Faint && Frozen.emplace(Site, IsDoubt).second)
        Facts.insert({.Site = Site,
                      .Why = Each.Found.Why,
                      .Where = Each.Found.Where,
                      .IsDoubt = IsDoubt});
  }
  return Facts;
}

} // namespace padlint
