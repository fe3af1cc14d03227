// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Proof.h"

#include "analysis/Escapes.h"
#include "analysis/Linkage.h"
#include "toolchain/FileTypes.h"

#include "llvm/Support/Path.h"

namespace padlint {

/// Whether \p Word, in \p File, can stand for the declaration \p Name.
static bool canMean(const UnparsedText::Occurrence &Word, StringRef File,
                    const Mention &Name, bool HasCXX) {
  if (Word.Cause.Why == Code::InOtherLanguage)
    return Name.Is == Mention::Global;
  if (Name.isLocal())
    return Name.File == File && Name.Begin <= Word.Position &&
           Word.Position <= Name.End;
  // In C++, methods follow a dot too, and name their fields bare.
  return HasCXX || Word.IsMember == (Name.Is == Mention::Field);
}

std::vector<UnparsedUse> findUnparsedUses(const Program &Source,
                                          UnparsedText &Text,
                                          ArrayRef<std::string> Others,
                                          const SightTest &Sees) {
  const Shapes Types(Source);
  const bool HasCXX =
      llvm::any_of(llvm::make_second_range(Source.Records),
                   [](const Record &R) { return R.CXX.has_value(); });
  std::vector<StringRef> Files = Text.parsedFiles();
  llvm::copy_if(Others, std::back_inserter(Files),
                [&](StringRef File) { return !Text.wasParsed(File); });

  std::map<std::tuple<StringRef, unsigned, const Shape *>, UnparsedPlace> Found;
  auto Add = [&](StringRef File, const Mention &Name,
                 const UnparsedText::Occurrence &Word) {
    const UnparsedPlace &Place = Word.Cause;
    const bool IsForeign = Place.Why == Code::InOtherLanguage;
    if (!canMean(Word, File, Name, HasCXX) ||
        (!IsForeign && !Name.File.empty() && !Sees(File, Name.File)))
      return;
    const UnseenRange *Range = Text.findRange(Place.File, Place.Position);
    const unsigned Begin = Range ? Range->Begin : 0;
    for (const Shape *Record : Types.of(Name.Type, File))
      if (IsForeign || Sees(File, Record->Where.File)) {
        UnparsedPlace &First =
            Found.try_emplace({Place.File, Begin, Record}, Place).first->second;
        First = std::min(First, Place);
      }
  };
  for (const StringRef File : Files)
    for (const auto &[Word, Occurrences] : Text.indexOf(File))
      for (auto Name = Source.Mentions.lower_bound({Word.str()});
           Name != Source.Mentions.end() && Name->Name == Word; ++Name)
        if (!Name->isLocal() || Name->File == File)
          for (const UnparsedText::Occurrence &Each : Occurrences)
            Add(File, *Name, Each);

  std::vector<UnparsedUse> Uses;
  for (const auto &[Key, Place] : Found)
    Uses.push_back({std::get<const Shape *>(Key), Place});
  return Uses;
}

bool hasMain(const Program &Source) {
  return llvm::any_of(llvm::make_second_range(Source.Functions),
                      [](const FunctionFacts &Function) {
                        return Function.Key &&
                               llvm::is_contained(
                                   {"main", "wmain", "WinMain", "wWinMain"},
                                   Function.Name);
                      });
}

Reason whyUsedElsewhere(StringRef File, bool HasMain) {
  namespace path = llvm::sys::path;
  if (!isHeader(File))
    return {};
  if (llvm::is_contained(llvm::make_range(path::begin(File), path::end(File)),
                         "include"))
    return because(Code::IncludeFolder);
  return HasMain ? Reason() : because(Code::NoMain);
}

Verdicts prove(const Program &Source, const Settings &Config, bool HasMain,
               UnparsedText &Text, ArrayRef<UnparsedUse> Unparsed) {
  VerdictBuilder Out(Source);
  const KnownFunctions Known(Config.Functions);
  const CallGraph Calls(Source, Known);
  checkLinkage(Source, Calls, Out);
  followEscapes(
      Calls,
      [&](const FunctionFacts &Function) {
        return Text.hasOtherBody(Function);
      },
      Config.AllowsABI, Out);

  llvm::DenseSet<SiteId> Private;
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (R.hasOnlyPrivateIvars())
      Private.insert(R.Site);
  for (const Shape *Record : Out.types().all())
    if (const Reason Why = whyUsedElsewhere(Record->Where.File, HasMain);
        Why && !Private.contains(Record->Site))
      Out.assume(*Record, {{Why, Record->Where}});
  for (const auto &[Record, Place] : Unparsed) {
    const Assumption Made{{{Code::NamedUnparsed, {}, {{Place.Why}}},
                           Text.locate(Place.File, Place.Position)}};
    // A mirror of a record has mirrors of those that it points to.
    if (Place.Why == Code::InOtherLanguage)
      Out.assumeReachable(Record->Key, Made);
    Out.assume(*Record, Made);
  }
  Verdicts Found = Out.finish();
  llvm::DenseSet<SiteId> Seen;
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (Text.isPartial() && Seen.insert(R.Site).second)
      Found.Assumed[R.Site].push_back({{because(Code::Unsearched), R.Where}});
  return Found;
}

} // namespace padlint
