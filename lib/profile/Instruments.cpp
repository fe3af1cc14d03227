// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the statistics of the Allocations track, as `xctrace export` gives
/// them. It was written from published samples.
///
///     <row category="Message" persistent-bytes="4800" count-persistent="100"/>

#include "profile/Formats.h"
#include "support/XML.h"

namespace padlint {

Expected<Profile> readInstruments(ByteStream &Input) {
  Expected<std::string> Text = Input.readAll();
  if (!Text)
    return Text.takeError();
  if (!StringRef(*Text).contains("</trace-query-result>"))
    return cutShort();

  Profile Result;
  Result.Tool = Profiler::Instruments;
  forEachXMLTag(*Text, [&](XMLTag Tag) {
    std::map<StringRef, std::string> &Row = Tag.Attributes;
    const StringRef Category = Row["category"];
    Blocks Live;
    // Those rows are sums of others, or memory that is not on the heap.
    if (!Category.starts_with("All ") && !Category.starts_with("VM: ") &&
        !StringRef(Row["count-persistent"]).getAsInteger(10, Live.Count) &&
        !StringRef(Row["persistent-bytes"]).getAsInteger(10, Live.Bytes) &&
        Live.Count && std::max(Live.Count, Live.Bytes) < AddressSpace)
      Result.Classes.push_back({Category.str(), std::move(Live)});
  });
  if (Result.Classes.empty())
    return createStringError("this export has no counts; export the "
                             "Statistics of the Allocations track");
  return Result;
}

} // namespace padlint
