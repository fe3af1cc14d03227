// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "xcode/PropertyList.h"

#include "model/Reason.h"
#include "model/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace padlint {

namespace json = llvm::json;

namespace {

class PropertyListParser {
public:
  explicit PropertyListParser(StringRef Text) : Text(Text), Rest(Text) {}

  Expected<json::Value> parseDocument();

private:
  void skipSpace();
  bool take(char Mark);
  Error expected(StringRef What) const;
  void takeEscape(std::string &Into);
  Expected<std::string> parseString();
  Expected<json::Value> parseValue(unsigned Depth);
  Expected<json::Value> parseArray(unsigned Depth);
  Expected<json::Value> parseDictionary(unsigned Depth);

  StringRef Text;
  StringRef Rest;
};

} // namespace

void PropertyListParser::skipSpace() {
  for (;;) {
    Rest = Rest.ltrim();
    if (Rest.starts_with("//"))
      Rest = Rest.substr(Rest.find_first_of("\r\n"));
    else if (Rest.consume_front("/*"))
      Rest = Rest.substr(Rest.find("*/")).substr(2);
    else
      return;
  }
}

bool PropertyListParser::take(char Mark) {
  skipSpace();
  return Rest.consume_front({&Mark, 1});
}

Error PropertyListParser::expected(StringRef What) const {
  const Location Where{
      "", static_cast<unsigned>(Text.drop_back(Rest.size()).count('\n') + 1)};
  if (Rest.starts_with("<<<<<<<"))
    return fail(Reason::verbatim("it has a merge conflict"), Where);
  return fail(Reason::verbatim(("expected " + What).str()), Where);
}

void PropertyListParser::takeEscape(std::string &Into) {
  const char Letter = Rest.front();
  Rest = Rest.drop_front();
  if (unsigned Point = 0;
      Letter == 'U' && !Rest.take_front(4).getAsInteger(16, Point)) {
    std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> Bytes{};
    char *End = Bytes.data();
    if (llvm::ConvertCodePointToUTF8(Point, End))
      Into.append(Bytes.data(), End);
    Rest = Rest.substr(4);
  } else if (const size_t Index = StringRef("nrt").find(Letter);
             Index != StringRef::npos) {
    Into += "\n\r\t"[Index];
  } else {
    Into += Letter;
  }
}

Expected<std::string> PropertyListParser::parseString() {
  skipSpace();
  if (!Rest.starts_with("\"") && !Rest.starts_with("'")) {
    const StringRef Word = Rest.take_while([](char Next) {
      return llvm::isAlnum(Next) || !llvm::isASCII(Next) ||
             StringRef("_$/:.-+@~*").contains(Next);
    });
    if (Word.empty())
      return expected("a name or a value");
    Rest = Rest.drop_front(Word.size());
    return asUTF8(Word);
  }
  const StringRef Start = Rest;
  std::string Value;
  for (Rest = Rest.drop_front(); !Rest.empty();) {
    const char Next = Rest.front();
    Rest = Rest.drop_front();
    if (Next == Start.front())
      return asUTF8(Value);
    if (Next == '\\' && !Rest.empty())
      takeEscape(Value);
    else
      Value += Next;
  }
  Rest = Start;
  return expected("the end of this string");
}

Expected<json::Value> PropertyListParser::parseArray(unsigned Depth) {
  json::Array Elements;
  while (!take(')')) {
    Expected<json::Value> Element = parseValue(Depth);
    if (!Element)
      return Element;
    Elements.push_back(std::move(*Element));
    if (!take(',') && !Rest.starts_with(")"))
      return expected("',' or ')'");
  }
  return json::Value(std::move(Elements));
}

Expected<json::Value> PropertyListParser::parseDictionary(unsigned Depth) {
  json::Object Entries;
  while (!take('}')) {
    Expected<std::string> Key = parseString();
    if (!Key)
      return Key.takeError();
    if (!take('='))
      return expected("'='");
    Expected<json::Value> Value = parseValue(Depth);
    if (!Value)
      return Value;
    if (!take(';'))
      return expected("';'");
    Entries[std::move(*Key)] = std::move(*Value);
  }
  return json::Value(std::move(Entries));
}

Expected<json::Value> PropertyListParser::parseValue(unsigned Depth) {
  constexpr unsigned MostDepth = 64;
  if (Depth > MostDepth)
    return expected("fewer than 64 nested brackets");
  if (take('{'))
    return parseDictionary(Depth + 1);
  if (take('('))
    return parseArray(Depth + 1);
  return parseString();
}

Expected<json::Value> PropertyListParser::parseDocument() {
  if (Rest.starts_with("<?xml"))
    return expected(
        "Xcode's own format, and found XML; save the project in Xcode");
  if (!take('{'))
    return expected("'{'");
  Expected<json::Value> Top = parseDictionary(0);
  skipSpace();
  if (Top && !Rest.empty())
    return expected("the end of the file");
  return Top;
}

Expected<json::Value> parsePropertyList(StringRef Text) {
  return PropertyListParser(withoutBOM(Text)).parseDocument();
}

} // namespace padlint
