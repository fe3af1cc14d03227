// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the attributes of XML's tags, which is all that two formats need. LLVM
/// has no parser for XML.

#ifndef PADLINT_SUPPORT_XML_H
#define PADLINT_SUPPORT_XML_H

#include "model/LLVM.h"
#include <map>

namespace padlint {

struct XMLTag {
  /// That of a closing tag starts with a slash.
  StringRef Name;
  std::map<StringRef, std::string> Attributes;
};

void forEachXMLTag(StringRef Text, llvm::function_ref<void(XMLTag)> Visit);

} // namespace padlint

#endif // PADLINT_SUPPORT_XML_H
