// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Baseline.h"
#include "model/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace padlint {

namespace json = llvm::json;

static constexpr int64_t BaselineVersion = 1;
static constexpr llvm::StringLiteral VersionKey = "padlint-baseline";

static KnownFinding remember(const Finding &F) {
  return {asUTF8(F.Where.File), asUTF8(F.Subject), nameOf(F.Broken).str(),
          F.Bytes};
}

std::string formatBaseline(ArrayRef<Finding> Findings) {
  std::vector<KnownFinding> Known;
  for (const Finding &F : Findings)
    if (F.failsCheck())
      Known.push_back(remember(F));
  llvm::sort(Known);

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << json::Value(json::Object{{VersionKey, BaselineVersion}}) << '\n';
  for (const KnownFinding &K : Known) {
    json::OStream Line(OS);
    Line.object([&] {
      Line.attribute("file", K.File);
      Line.attribute("record", K.Record);
      Line.attribute("rule", K.RuleName);
      Line.attribute("bytes", K.Bytes);
    });
    OS << '\n';
  }
  return Text;
}

static Error checkVersion(StringRef Line) {
  const auto Head = llvm::expectedToOptional(parseUserJSON(Line));
  const json::Object *Keys = Head ? Head->getAsObject() : nullptr;
  const std::optional<int64_t> Version =
      Keys ? Keys->getInteger(VersionKey) : std::nullopt;
  if (!Version)
    return createStringError(
        "not a padlint baseline in UTF-8; make one with --write-baseline");
  if (*Version != BaselineVersion)
    return createStringError(
        formatv("baseline version {0} needs a newer padlint", *Version));
  return Error::success();
}

static Expected<KnownFinding> parseLine(StringRef Line) {
  if (Line.starts_with("<<<<<<<"))
    return createStringError("an unresolved merge conflict");
  const auto Value = llvm::expectedToOptional(parseUserJSON(Line));
  KnownFinding K;
  if (Value) {
    json::Path::Root Where;
    json::ObjectMapper Keys(*Value, Where);
    if (Keys && Keys.map("file", K.File) && Keys.map("record", K.Record) &&
        Keys.map("rule", K.RuleName) && Keys.map("bytes", K.Bytes))
      return K;
  }
  return createStringError(
      "expected a JSON object with file, record, rule and bytes");
}

Expected<std::vector<KnownFinding>> parseBaseline(StringRef Text) {
  const auto [Head, Body] = withoutBOM(Text).split('\n');
  if (Error Failure = checkVersion(Head))
    return Failure;
  std::vector<KnownFinding> Known;
  unsigned Number = 1;
  for (const StringRef Line : llvm::split(Body, '\n')) {
    ++Number;
    if (Line.trim().empty())
      continue;
    Expected<KnownFinding> Parsed = parseLine(Line);
    if (!Parsed)
      return createStringError("line " + Twine(Number) + ": " +
                               toString(Parsed.takeError()));
    Known.push_back(std::move(*Parsed));
  }
  return Known;
}

BaselineResult applyBaseline(std::vector<KnownFinding> Known,
                             std::vector<Finding> &Findings) {
  std::map<std::pair<std::string, std::string>, std::multiset<KnownFinding>>
      ByName;
  for (KnownFinding &K : Known)
    ByName[{K.Record, K.RuleName}].insert(std::move(K));

  std::set<const Finding *> Hidden;
  std::set<const Finding *> Matched;
  auto Match = [&](auto Accepts) {
    for (Finding &F : Findings) {
      const KnownFinding Now = remember(F);
      auto &Candidates = ByName[{Now.Record, Now.RuleName}];
      const auto Found = llvm::find_if(
          Candidates, [&](const KnownFinding &K) { return Accepts(K, Now); });
      if (Found == Candidates.end() || !Matched.insert(&F).second)
        continue;
      if (Now.Bytes <= Found->Bytes)
        Hidden.insert(&F);
      else
        F.addNote(
            formatv("the baseline allows {0}", countOf(Found->Bytes, "byte")));
      Candidates.erase(Found);
    }
  };
  Match([](const KnownFinding &K, const KnownFinding &Now) {
    return K.File == Now.File && K.Bytes >= Now.Bytes;
  });
  Match([](const KnownFinding &K, const KnownFinding &Now) {
    return K.File == Now.File;
  });

  BaselineResult Result{static_cast<unsigned>(Hidden.size()), {}};
  llvm::erase_if(Findings,
                 [&](const Finding &F) { return Hidden.contains(&F); });
  for (const auto &Left : llvm::make_second_range(ByName))
    llvm::append_range(Result.Unused, Left);
  llvm::sort(Result.Unused);
  return Result;
}

Expected<BaselineResult> applyBaselineFile(StringRef Path,
                                           std::vector<Finding> &Findings) {
  if (Path.empty())
    return BaselineResult();
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read the baseline '" + Path +
                             "': " + Buffer.getError().message() +
                             "; make one with --write-baseline");
  Expected<std::vector<KnownFinding>> Known =
      parseBaseline((*Buffer)->getBuffer());
  if (!Known)
    return llvm::createFileError(Path, Known.takeError());
  return applyBaseline(std::move(*Known), Findings);
}

} // namespace padlint
