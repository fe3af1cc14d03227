// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/XML.h"

#include "llvm/ADT/StringExtras.h"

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

void forEachXMLTag(StringRef Text, llvm::function_ref<void(XMLTag)> Visit) {
  for (StringRef Rest : llvm::drop_begin(llvm::split(Text, '<'))) {
    XMLTag Tag{Rest.take_front(Rest.find_first_of(" \t\r\n>")), {}};
    Rest = Rest.drop_front(Tag.Name.size());
    while (!(Rest = Rest.ltrim()).empty() && llvm::isAlpha(Rest.front())) {
      const auto [Name, Assigned] = Rest.split('=');
      const StringRef Quoted = Assigned.ltrim();
      const auto [Value, Next] = Quoted.substr(1).split(Quoted.take_front());
      Tag.Attributes[Name.trim()] = withoutEntities(Value);
      Rest = Next;
    }
    Visit(std::move(Tag));
  }
}

} // namespace padlint
