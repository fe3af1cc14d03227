// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// SARIF 2.1.0, for code scanning services.

#include "model/Encoding.h"
#include "report/Fingerprints.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <array>

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;

namespace {
struct RuleText {
  StringRef Summary;
  StringRef Help;
};
} // namespace

/// Indexed by Rule.
static constexpr std::array<RuleText, 5> RuleTexts{{
    {"Another field order makes the record smaller",
     "Reorder the fields as the message says, or run 'padlint fix', which also "
     "mends "
     "initializers. If the layout is deliberate, write '// padlint: keep' on "
     "the record."},
    {"The record misses its budget", "Make the record smaller, or change its "
                                     "entry under 'budgets' in .padlint.yaml."},
    {"A suppression hides nothing", "Remove the comment."},
    {"padlint's layout rules disagree with Clang",
     "This is a fault in padlint, not in the code. Clang's figures are shown."},
    {"Padding with no set value is hashed, compared or written out",
     "Zero each object before its fields are set, declare the padding as a "
     "field, or give the record an order that has no padding."},
}};

/// Braces introduce placeholders and brackets links (sections 3.11.5
/// and 3.11.6).
static Object message(StringRef Text) {
  std::string Escaped;
  for (const char Byte : asUTF8(Text)) {
    if (Byte == '{' || Byte == '}')
      Escaped += Byte;
    else if (Byte == '[' || Byte == ']')
      Escaped += '\\';
    Escaped += Byte;
  }
  return Object{{"text", std::move(Escaped)}};
}

static Object artifact(StringRef File, const PathStyle &Paths) {
  const std::string Path = Paths.inRepository(File);
  if (Path.starts_with('/'))
    return Object{{"uri", fileURI(Path)}};
  return Object{{"uri", percentEncode(Path)}, {"uriBaseId", "%SRCROOT%"}};
}

static Array locations(const Location &Where, const PathStyle &Paths) {
  if (Where.File.empty())
    return {};
  Object Physical{{"artifactLocation", artifact(Where.File, Paths)}};
  if (Where.Line) {
    Object Region{{"startLine", Where.Line}};
    if (Where.Column)
      Region["startColumn"] = Where.Column;
    Physical["region"] = std::move(Region);
  }
  return Array{Object{{"physicalLocation", std::move(Physical)}}};
}

static Object replacement(const Edit &Change, PositionFinder &Positions) {
  const TextPosition Start = Positions.at(Change.Offset);
  const TextPosition End = Positions.at(Change.end());
  return Object{{"deletedRegion", Object{{"startLine", Start.Line + 1},
                                         {"startColumn", Start.Column + 1},
                                         {"endLine", End.Line + 1},
                                         {"endColumn", End.Column + 1}}},
                {"insertedContent", Object{{"text", Change.Text}}}};
}

/// By file. Nothing for one that is not UTF-8.
using FilePositions = std::map<StringRef, std::optional<PositionFinder>>;

/// Nothing if an edit cannot be written, as when it moves a GBK comment.
static std::optional<Object> fix(const Finding &F, const PathStyle &Paths,
                                 SourceReader Read, FilePositions &Positions) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &Change : F.Fix) {
    const auto [Known, IsNew] = Positions.try_emplace(Change.File);
    if (const std::optional<StringRef> Text =
            IsNew ? Read(Change.File) : std::nullopt;
        Text && llvm::json::isUTF8(*Text))
      Known->second.emplace(*Text);
    if (!Known->second)
      return std::nullopt;
    ByFile[Change.File].push_back(replacement(Change, *Known->second));
  }
  Array Files;
  for (auto &[File, Replacements] : ByFile)
    Files.push_back(Object{{"artifactLocation", artifact(File, Paths)},
                           {"replacements", std::move(Replacements)}});
  if (Files.empty())
    return std::nullopt;
  return Object{
      {"description", message("Reorder the fields of '" + F.Subject + "'")},
      {"artifactChanges", std::move(Files)}};
}

static Object driver() {
  Array Rules;
  for (const auto &[Name, Text] : llvm::zip_equal(enumNames(Rule()), RuleTexts))
    Rules.push_back(
        Object{{"id", Name},
               {"shortDescription", message(Text.Summary)},
               {"fullDescription", message((Text.Summary + ".").str())},
               {"help", message(Text.Help)}});
  return Object{{"name", "padlint"},
                {"version", PADLINT_VERSION},
                {"rules", std::move(Rules)}};
}

static Array results(ArrayRef<Finding> Findings, const PathStyle &Paths,
                     SourceReader Read) {
  Array Results;
  FilePositions Positions;
  std::map<StringRef, std::vector<std::string>> LineHashes;
  for (const auto [F, Fingerprint] :
       llvm::zip_equal(Findings, fingerprint(Findings))) {
    Object Fingerprints{{"padlintRecord/v1", Fingerprint}};
    std::vector<std::string> &Hashes = LineHashes[F.Where.File];
    if (Hashes.empty())
      Hashes = hashLines(Read(F.Where.File).value_or(""));
    // `merge` may run without the sources.
    if (Read(F.Where.File) && F.Where.Line - 1 < Hashes.size())
      Fingerprints["primaryLocationLineHash"] = Hashes[F.Where.Line - 1];
    Object Result{
        {"ruleId", nameOf(F.Broken)},
        {"ruleIndex", static_cast<int>(F.Broken)},
        {"level", F.failsCheck() ? "warning" : "note"},
        {"message", message(spellWithNotes(F))},
        {"locations",
         locations({F.Where.File, F.Where.Line, F.WideColumn}, Paths)},
        {"partialFingerprints", std::move(Fingerprints)}};
    if (std::optional<Object> Fix = fix(F, Paths, Read, Positions))
      Result["fixes"] = Array{std::move(*Fix)};
    Results.push_back(std::move(Result));
  }
  return Results;
}

void writeSARIF(const Report &Results, const PathStyle &Paths,
                SourceReader Read, raw_ostream &OS) {
  Array Notifications;
  for (const Problem &Failure : Results.Errors)
    Notifications.push_back(Object{
        {"level", "error"},
        {"message", message(spell(Failure.Why))},
        {"locations",
         locations({Failure.Where.File, Failure.Where.Line, 0}, Paths)}});
  Object Run{
      {"tool", Object{{"driver", driver()}}},
      {"columnKind", "utf16CodeUnits"},
      {"invocations",
       Array{Object{{"executionSuccessful", Results.Errors.empty()},
                    {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", results(Results.Findings, Paths, Read)}};
  OS << formatv(
      "{0:2}\n",
      llvm::json::Value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{std::move(Run)}}}));
}

} // namespace padlint
