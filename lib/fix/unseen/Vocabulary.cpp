// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/Vocabulary.h"

namespace padlint {

SiteSet Meaning::all() const {
  SiteSet Sites = Types;
  Sites.insert(Objects.begin(), Objects.end());
  Sites.insert(Functions.begin(), Functions.end());
  return Sites;
}

void Meaning::add(const Meaning &Other) {
  Types.insert(Other.Types.begin(), Other.Types.end());
  Objects.insert(Other.Objects.begin(), Other.Objects.end());
  Functions.insert(Other.Functions.begin(), Other.Functions.end());
}

std::optional<std::pair<StringRef, MacroBody>>
readDefinition(StringRef File, StringRef Text, const RawToken &Directive) {
  if (!Directive.isDirective() || Directive.directiveName() != "define")
    return std::nullopt;
  RawTokens Tokens(Text, Directive.directiveName().end() - Text.begin());
  const RawToken Name = Tokens.next();
  size_t Begin = Name.end();
  if (Text.substr(Begin).starts_with("("))
    Begin = std::min<size_t>(Text.find(')', Begin), Directive.end() - 1) + 1;
  return {
      {Name.Text, {File, Text, static_cast<unsigned>(Begin), Directive.end()}}};
}

Vocabulary::Vocabulary(const Program &Source, SourceReader Read) {
  for (const Mention &Name : Source.Mentions)
    Mentions[Name.Name].push_back(&Name);
  for (const Routine &R : llvm::make_second_range(Source.Routines))
    Functions.insert(StringRef(R.Name).drop_front(R.Name.rfind(':') + 1));
  for (const OrderedList &List : Source.Lists) {
    if (List.Is == OrderedList::Constructor)
      HaveConstructors.insert(List.Site);
    else if (!List.File.empty())
      Lists[{List.File, List.Begin - 1}].insert(List.Site);
  }
  for (const Record &R : llvm::make_second_range(Source.Records)) {
    HasCXX |= R.CXX.has_value();
    if (R.Author == Authorship::User)
      Definitions[{R.Where.File, R.BodyPosition}] = R.Site;
    if (R.Author != Authorship::System && R.Site)
      for (const RecordId Part : R.parts())
        Parts[R.Site].insert(Source.record(Part).Site);
  }
  StringRef Last;
  for (const FileReading &Reading : Source.Readings)
    if (std::exchange(Last, Reading.File) != Reading.File)
      addMacros(Reading.File, Read(Reading.File).value_or(""));
}

void Vocabulary::addMacros(StringRef File, StringRef Text) {
  if (!Text.contains("define"))
    return;
  RawTokens Tokens(Text, 0);
  while (const RawToken Token = Tokens.next())
    if (const auto Definition = readDefinition(File, Text, Token))
      Macros[Definition->first].push_back(Definition->second);
}

Meaning Vocabulary::lookUp(StringRef Name, StringRef File, unsigned Position,
                           bool IsMember) const {
  Meaning Found;
  const auto Known = Mentions.find(Name);
  if (Known == Mentions.end())
    return Found;
  for (const Mention *M : Known->second) {
    if (!M->File.empty() &&
        (M->File != File || Position < M->Begin || Position > M->End))
      continue;
    // In C++, a member function names its fields bare.
    if (M->Is == Mention::Function)
      Found.Functions.insert(M->Site);
    else if (M->Is == Mention::Field ? IsMember || HasCXX : !IsMember)
      (M->Is == Mention::Type ? Found.Types : Found.Objects).insert(M->Site);
  }
  return Found;
}

ArrayRef<MacroBody> Vocabulary::macros(StringRef Name) const {
  const auto Found = Macros.find(Name);
  return Found == Macros.end() ? ArrayRef<MacroBody>() : Found->second;
}

SiteSet Vocabulary::ownersOfList(StringRef File, unsigned Position) const {
  const auto Found = Lists.find({File, Position});
  return Found == Lists.end() ? SiteSet() : Found->second;
}

SiteSet Vocabulary::recordBefore(StringRef File, unsigned Position) const {
  const auto After = Definitions.lower_bound({File, Position});
  if (After == Definitions.begin() || std::prev(After)->first.first != File)
    return {};
  return {std::prev(After)->second};
}

SiteSet Vocabulary::withParts(SiteSet Sites) const {
  std::vector<SiteId> Pending(Sites.begin(), Sites.end());
  while (!Pending.empty()) {
    const auto Found = Parts.find(Pending.back());
    Pending.pop_back();
    if (Found != Parts.end())
      llvm::copy_if(Found->second, std::back_inserter(Pending),
                    [&](SiteId Part) { return Sites.insert(Part).second; });
  }
  return Sites;
}

} // namespace padlint
