// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Obstacles.h"

#include "config/Editable.h"
#include "lint/Deliberate.h"

namespace padlint {

/// Why the layout of \p R is fixed, and with it those of its parts.
static std::optional<Cause> whyFixed(const Record &R, const Program &Source,
                                     const Settings &Config,
                                     const Suppressions &Comments,
                                     const LayoutEngine &Engine) {
  const std::vector<OrderFact> Facts = Source.factsAbout(R.Site);
  if (R.Author <= Authorship::Macro)
    for (const KeepReason &Kept :
         findKeepReasons(R, Facts, Config, Comments, Engine))
      return Cause{Kept.Why, {Kept.File, Kept.Line}};
  for (const OrderFact &Fact : Facts)
    if (Fact.Is == OrderFact::Frozen)
      return Cause{Fact.Why, Fact.Where};
  return std::nullopt;
}

std::map<SiteId, Cause> findObstacles(const Program &Source,
                                      const Settings &Config,
                                      const Suppressions &Comments,
                                      const LayoutEngine &Engine) {
  std::map<SiteId, Cause> Found;
  for (const Record &R : llvm::make_second_range(Source.Records)) {
    const std::optional<Cause> Fixed =
        whyFixed(R, Source, Config, Comments, Engine);
    if (!Fixed)
      continue;
    Found.insert_or_assign(R.Site, *Fixed);
    // A record that shrank would move what follows it in such a layout.
    const Cause Inside{{Code::Inside, {R.Name}, {Fixed->Why}}, Fixed->Where};
    for (SmallVector<RecordId> Parts = R.parts(); !Parts.empty();)
      if (const Record &Part = Source.record(Parts.pop_back_val());
          !Part.ObjC && Found.try_emplace(Part.Site, Inside).second)
        llvm::append_range(Parts, Part.parts());
  }
  for (const Record &R : llvm::make_second_range(Source.Records)) {
    if (R.isUnion())
      Found.try_emplace(R.Site, because(Code::SharesBytes));
    else if (std::optional<Reason> Why = whyNotEditable(
                 R, Comments.notesOn(R.Where.File), Source, Config))
      Found.try_emplace(R.Site, std::move(*Why));
  }
  return Found;
}

bool isOnlyPublic(const Reason &Obstacle) {
  return Obstacle.Is == Code::PublicInterface ||
         Obstacle.Is == Code::PublicSetting;
}

} // namespace padlint
