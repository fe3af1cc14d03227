// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lex/Words.h"
#include "clang/Basic/CharInfo.h"

namespace padlint {

void addWords(StringRef Text, std::set<std::string> &Into) {
  auto IsInName = [](char C) { return clang::isAsciiIdentifierContinue(C); };
  while (!(Text = Text.drop_until(IsInName)).empty()) {
    StringRef Word = Text.take_while(IsInName);
    Text = Text.drop_front(Word.size());
    Into.insert(Word.str());
    if (Word.consume_front("_"))
      Into.insert(Word.str());
  }
}

} // namespace padlint
