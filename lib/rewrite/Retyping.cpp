// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Retyping.h"
#include "lex/RawTokens.h"
#include "llvm/Support/Regex.h"

namespace padlint {

/// "std::" or "" if the code before \p End has used a type like `uint32_t`.
static std::optional<StringRef> findFixedWidthStyle(StringRef Text,
                                                    unsigned End) {
  const llvm::Regex FixedWidth("^u?int(8|16|32|64)_t$");
  RawTokens Tokens(Text, 0);
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
       Previous = std::exchange(Token, Tokens.next()))
    if (Token.isWord() && FixedWidth.match(Token.Text))
      return Previous.is(clang::tok::coloncolon) ? "std::" : "";
  return std::nullopt;
}

static std::string spellType(const FieldForm &How, StringRef Text,
                             unsigned End) {
  if (How.Type == Scalar::Bool)
    return How.Keyword.str();
  const size_t Rank =
      static_cast<size_t>(*How.Type) - static_cast<size_t>(Scalar::Char);
  // A bit-field says its width itself.
  if (const std::optional<StringRef> Prefix =
          How.Width ? std::nullopt : findFixedWidthStyle(Text, End))
    return formatv("{0}{1}int{2}_t", *Prefix, How.IsSigned ? "" : "u",
                   ByteBits << Rank);
  static constexpr std::array<StringRef, 3> Signed{"signed char", "short",
                                                   "int"};
  static constexpr std::array<StringRef, 3> Unsigned{
      "unsigned char", "unsigned short", "unsigned"};
  return (How.IsSigned ? Signed : Unsigned).at(Rank).str();
}

void addRetyping(const Narrowing &Wanted, StringRef Text,
                 std::vector<Edit> &Into) {
  const FieldForm &How = Wanted.How;
  if (const TextSpan Base = Wanted.BaseText) {
    Into.push_back({Wanted.File, Base.Begin, Base.End - Base.Begin,
                    " : " + spellType(How, Text, Base.End)});
    return;
  }
  const TextSpan Name = Wanted.Field.NameText;
  if (How.Type) {
    TextSpan Old = Wanted.Field.TypeText;
    std::string New = spellType(How, Text, Old.End);
    // Names that stand in a column stay there.
    if (const StringRef Gap = Text.slice(Old.End, Name.Begin);
        Gap.size() > 1 && Gap.ltrim(' ').empty()) {
      Old.End = Name.Begin;
      New.resize(std::max<size_t>(New.size() + 1, Old.End - Old.Begin), ' ');
    }
    Into.push_back(
        {Wanted.File, Old.Begin, Old.End - Old.Begin, std::move(New)});
  }
  if (How.Width)
    Into.push_back({Wanted.File, Name.End, 0, formatv(" : {0}", *How.Width)});
}

} // namespace padlint
