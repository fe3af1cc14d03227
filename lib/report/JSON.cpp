// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/JSON.h"
#include "report/JSONArchive.h"

namespace padlint {

namespace json = llvm::json;

static constexpr int64_t Schema = 1;

/// Writes one element per line, which keeps a large report small and lets
/// line-based tools compare two.
template <typename T>
static void writeLines(StringRef Key, const std::vector<T> &Elements,
                       raw_ostream &OS) {
  OS << ",\n  \"" << Key << "\": [";
  llvm::ListSeparator Comma(",");
  for (const T &Element : Elements) {
    OS << Comma << "\n    ";
    json::OStream Out(OS);
    JSONWriter(Out).write(Element);
  }
  OS << (Elements.empty() ? "]" : "\n  ]");
}

template <typename T>
static void writeObject(StringRef Key, const T &Value, raw_ostream &OS) {
  OS << ",\n  \"" << Key << "\": ";
  json::OStream Out(OS);
  JSONWriter(Out).write(Value);
}

void writeJSON(const Report &Results, const ShardData *Shard, raw_ostream &OS) {
  OS << "{\n  \"schema\": " << Schema;
  writeLines("records", Results.Records, OS);
  writeLines("findings", Results.Findings, OS);
  writeLines("errors", Results.Errors, OS);
  if (Results.Counted)
    writeObject("census", *Results.Counted, OS);
  if (Shard)
    writeObject("shard", *Shard, OS);
  OS << "\n}\n";
}

void writeJSON(const std::vector<FixOutcome> &Outcomes,
               const std::vector<Problem> &Errors, raw_ostream &OS) {
  OS << "{\n  \"schema\": " << Schema;
  writeLines("outcomes", Outcomes, OS);
  writeLines("errors", Errors, OS);
  OS << "\n}\n";
}

Expected<StoredReport> parseJSON(StringRef Text) {
  Expected<JSONOutline> Document = JSONOutline::parse(Text);
  if (!Document)
    return Document.takeError();
  const json::Object *Top = Document->root().getAsObject();
  const std::optional<int64_t> Version =
      Top ? Top->getInteger("schema") : std::nullopt;
  if (!Version || !Top->getArray("records"))
    return createStringError(
        "not a padlint report; make one with --format=json");
  if (*Version != Schema)
    return createStringError(
        formatv("report schema {0} needs a newer padlint", *Version));

  StoredReport Stored;
  if (Error Failure = JSONReader().readDocument(*Document, Stored))
    return Failure;
  if (Stored.Shard && !Stored.Shard->Source.isConsistent())
    return createStringError(
        "the shard's records are damaged; pass the report as it was written");
  return Stored;
}

} // namespace padlint
