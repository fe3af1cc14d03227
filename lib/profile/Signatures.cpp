// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/Signatures.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// The length of the bracketed text that \p Text starts with.
static size_t bracketedLength(StringRef Text) {
  int Depth = 0;
  for (const auto [Index, Next] : llvm::enumerate(Text)) {
    Depth +=
        StringRef("<({[").contains(Next) - StringRef(">)}]").contains(Next);
    if (Depth <= 0)
      return Index + 1;
  }
  return Text.size();
}

/// The length of the operator's name that \p Text starts with, or 0.
static size_t operatorLength(StringRef Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("operator") || Rest.empty() ||
      llvm::isAlnum(Rest.front()) || Rest.front() == '_')
    return 0;
  if (Rest.starts_with(" "))
    Rest =
        Rest.drop_until([](char Next) { return Next == '(' || Next == '<'; });
  else if (!Rest.consume_front("()") && !Rest.consume_front("[]"))
    Rest = Rest.drop_while(
        [](char Next) { return StringRef("<>=!+-*/%&|^~,").contains(Next); });
  return Text.size() - Rest.size();
}

/// The scopes and the name, outermost first.
static SmallVector<StringRef> splitName(StringRef Text) {
  SmallVector<StringRef> Parts;
  bool Continues = false;
  while (!Text.empty()) {
    size_t Length = operatorLength(Text);
    if (!Length)
      Length = Text.take_while([](char Next) {
                     return llvm::isAlnum(Next) || !llvm::isASCII(Next) ||
                            StringRef("_$~").contains(Next);
                   })
                   .size();
    if (Length) {
      const StringRef Word = Text.take_front(Length);
      if (Word != "const" && Word != "volatile") {
        // What came before was the type of the result.
        if (!std::exchange(Continues, false))
          Parts.clear();
        Parts.push_back(Word);
      }
      Text = Text.drop_front(Length);
    } else if (Text.consume_front("::")) {
      Continues = true;
    } else if (Text.front() == '.') {
      // GCC's copies, such as "insert.isra.0".
      break;
    } else {
      Text = Text.drop_front(bracketedLength(Text));
    }
  }
  return Parts;
}

StringRef plainNameIn(StringRef Signature) {
  const SmallVector<StringRef> Parts = splitName(Signature);
  return Parts.empty() ? "" : Parts.back();
}

std::string scopedNameIn(StringRef Signature) {
  return llvm::join(splitName(Signature), "::");
}

} // namespace padlint
