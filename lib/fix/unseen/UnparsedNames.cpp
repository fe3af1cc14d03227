// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/UnparsedNames.h"
#include "toolchain/FileTypes.h"

namespace padlint {

UnparsedNames::UnparsedNames(const Program &Source, SourceReader Read,
                             std::function<const IncludeIndex *()> Includes)
    : Read(Read), Includes(std::move(Includes)),
      Unseen(findUnseenRanges(Source)), Macros(Source, Read) {}

void UnparsedNames::addName(StringRef Name, unsigned Position, Index &Into,
                            llvm::StringSet<> &Expanded) {
  Into[Name].push_back(Position);
  if (Macros.macros(Name).empty() || !Expanded.insert(Name).second)
    return;
  for (const MacroBody &Body : Macros.macros(Name)) {
    RawTokens Tokens(Body.Text, Body.Begin);
    for (RawToken Token = Tokens.next(); Token && Token.Begin < Body.End;
         Token = Tokens.next())
      if (Token.isWord())
        addName(Token.Text, Position, Into, Expanded);
  }
}

const UnparsedNames::Index &UnparsedNames::indexOf(StringRef File) {
  const auto [Known, IsNew] = Indices.try_emplace(File);
  const std::optional<StringRef> Text = IsNew ? Read(File) : std::nullopt;
  if (!Text)
    return Known->second;
  const auto Reading = Unseen.find(File);
  const UnseenRange Whole{0, static_cast<unsigned>(Text->size())};
  if (Reading == Unseen.end())
    Macros.addMacros(File, *Text);
  for (const UnseenRange &Range :
       Reading == Unseen.end() ? ArrayRef(Whole) : ArrayRef(Reading->second)) {
    if (Range.Is == UnseenRange::UnusedMacro || Range.Begin > Text->size())
      continue;
    llvm::StringSet<> Expanded;
    RawTokens Tokens(*Text, Range.Begin);
    for (RawToken Token = Tokens.next(); Token && Token.Begin < Range.End;
         Token = Tokens.next()) {
      // A macro that is defined here may be used anywhere.
      if (const auto Definition = readDefinition(File, *Text, Token))
        addName(Definition->first, Token.Begin, Known->second, Expanded);
      else if (Token.isWord())
        addName(Token.Text, Token.Begin, Known->second, Expanded);
    }
  }
  return Known->second;
}

const std::set<std::string> &UnparsedNames::usersOf(const std::string &Home) {
  const auto [Known, IsNew] = Users.try_emplace(Home);
  if (IsNew) {
    Known->second = {Home};
    if (const IncludeIndex *Project = isHeader(Home) ? Includes() : nullptr)
      Known->second = Project->findUsers({Home});
  }
  return Known->second;
}

Location UnparsedNames::locate(StringRef File, unsigned Position) const {
  return {File.str(),
          static_cast<unsigned>(
              Read(File).value_or("").take_front(Position).count('\n') + 1)};
}

std::optional<Location> UnparsedNames::find(const Exposure &Exposed) {
  if (Exposed.Home.empty())
    return std::nullopt;
  if (Exposed.End) {
    const auto Reading = Unseen.find(Exposed.Home);
    auto IsInside = [&](unsigned Position) {
      return Exposed.Begin <= Position && Position <= Exposed.End;
    };
    if (Exposed.LocalName.empty() && Reading != Unseen.end())
      for (const UnseenRange &Range : Reading->second)
        if (IsInside(Range.Begin))
          return locate(Exposed.Home, Range.Begin);
    for (const unsigned Position :
         indexOf(Exposed.Home).lookup(Exposed.LocalName))
      if (IsInside(Position))
        return locate(Exposed.Home, Position);
  }
  if (Exposed.Name.empty())
    return std::nullopt;
  if (isHeader(Exposed.Home) && !Includes())
    return Location{"another file"};
  for (const std::string &File : usersOf(Exposed.Home))
    if (const auto Found = indexOf(File).find(Exposed.Name);
        Found != indexOf(File).end())
      return locate(File, Found->second.front());
  return std::nullopt;
}

} // namespace padlint
