// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the statistics of the Allocations track, as `xctrace export` gives
/// them. It was written from published samples.
///
///     <row category="Message" persistent-bytes="4800" count-persistent="100"/>

#include "profile/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace padlint {

static std::string withoutEntities(StringRef Text) {
  std::string Plain = Text.str();
  for (const auto &[Entity, Character] : {std::pair{"&lt;", "<"},
                                          {"&gt;", ">"},
                                          {"&quot;", "\""},
                                          {"&apos;", "'"},
                                          {"&amp;", "&"}})
    Plain = llvm::join(llvm::split(Plain, Entity), Character);
  return Plain;
}

/// \p Tag starts after an element's name.
static std::map<StringRef, StringRef> readAttributes(StringRef Tag) {
  std::map<StringRef, StringRef> Attributes;
  while (!(Tag = Tag.ltrim()).empty() && llvm::isAlpha(Tag.front())) {
    const auto [Name, Rest] = Tag.split('=');
    const StringRef Quoted = Rest.ltrim();
    std::tie(Attributes[Name.trim()], Tag) =
        Quoted.substr(1).split(Quoted.take_front());
  }
  return Attributes;
}

Expected<Profile> readInstruments(ByteStream &Input) {
  Expected<std::string> Text = Input.readAll();
  if (!Text)
    return Text.takeError();
  if (!StringRef(*Text).contains("</trace-query-result>"))
    return cutShort();

  Profile Result;
  Result.Tool = Profiler::Instruments;
  for (const StringRef Tag : llvm::drop_begin(llvm::split(*Text, "<row"))) {
    std::map<StringRef, StringRef> Row = readAttributes(Tag);
    const StringRef Category = Row["category"];
    Blocks Live;
    // Those rows are sums of others, or memory that is not on the heap.
    if (!Category.starts_with("All ") && !Category.starts_with("VM: ") &&
        !Row["count-persistent"].getAsInteger(10, Live.Count) &&
        !Row["persistent-bytes"].getAsInteger(10, Live.Bytes) && Live.Count &&
        std::max(Live.Count, Live.Bytes) < AddressSpace)
      Result.Classes.push_back({withoutEntities(Category), std::move(Live)});
  }
  if (Result.Classes.empty())
    return createStringError("this export has no counts; export the "
                             "Statistics of the Allocations track");
  return Result;
}

} // namespace padlint
