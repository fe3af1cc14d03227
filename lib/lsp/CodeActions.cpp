// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/CodeActions.h"
#include "lsp/Features.h"
#include "toolchain/FileTypes.h"

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;

/// Editors ask for actions whenever the cursor moves, and a fix may parse the
/// whole project. So where it may, the edit waits until the action is chosen.
std::optional<Object> CodeActions::offer(const QuickFix &Fix,
                                         const Document &Origin,
                                         const Twine &Title,
                                         bool MayWait) const {
  Object Action{{"title", asUTF8(Title.str())}, {"kind", "quickfix"}};
  if (MayWait && Client.ResolvesEdits) {
    Action["data"] =
        Object{{"textDocument",
                Object{{"uri", Origin.URI}, {"version", Origin.Version}}},
               {"record", asUTF8(Fix.Subject)},
               {"narrows", Fix.Narrows}};
    return Action;
  }
  Expected<Object> Change =
      makeQuickFix(Fix, Origin, Open, Analysis, Client.VersionedEdits);
  if (!Change) {
    const std::string Reason = asUTF8(toString(Change.takeError()));
    if (!Client.DisabledActions && (Client.ActionLiterals || Fix.Narrows))
      return std::nullopt;
    Action["title"] =
        asUTF8(formatv("Cannot {0} '{1}': {2}",
                       Fix.Narrows ? "narrow" : "reorder", Fix.Subject, Reason)
                   .str());
    // As a command without an edit, it only tells why.
    if (Client.DisabledActions)
      Action["disabled"] = Object{{"reason", Reason}};
    else
      Action["command"] = ApplyCommand;
    return Action;
  }
  if (!Client.ActionLiterals) {
    Action["command"] = ApplyCommand;
    Action["arguments"] = Array{Object(*Change)};
  }
  Action["edit"] = std::move(*Change);
  return Action;
}

/// The fields that `fix --narrow` may change. For a header, only the whole
/// project can tell whether a step is proven.
static std::vector<std::string> findNarrowable(const Entry &E) {
  std::vector<std::string> Fields;
  for (const AdviceStep &Each :
       E.Advised ? ArrayRef(E.Advised->Steps) : ArrayRef<AdviceStep>())
    if (Each.IsProven ||
        (isHeader(E.Where.File) && Each.Kind <= StepKind::BitFlags))
      llvm::append_range(Fields, Each.Fields);
  return Fields;
}

Array CodeActions::list(Document &Origin, unsigned FirstLine,
                        unsigned LastLine) const {
  auto IsAsked = [&, Name = Origin.name()](const auto &Each) {
    return Each.Where.File == Name && Each.Where.Line > FirstLine &&
           Each.Where.Line - 1 <= LastLine;
  };
  Array Actions;
  PositionFinder Positions = Origin.positions();
  for (const Finding &F :
       llvm::make_filter_range(Origin.report().Findings, IsAsked)) {
    if (F.Broken != Rule::Padding)
      continue;
    if (std::optional<Object> Action =
            offer({F.Subject}, Origin,
                  "Reorder the fields of '" + F.Subject + "'", F.Fixable)) {
      (*Action)["diagnostics"] = Array{diagnosticOf(F, Origin.Text, Positions)};
      Actions.push_back(std::move(*Action));
    }
  }

  if (llvm::any_of(Origin.report().Records, IsAsked))
    Origin.advise(buffersFor(Open, Origin));
  std::set<StringRef> Offered;
  for (const Entry &E :
       llvm::make_filter_range(Origin.report().Records, IsAsked)) {
    const std::vector<std::string> Fields = findNarrowable(E);
    if (Fields.empty() || !Offered.insert(E.writtenName()).second)
      continue;
    if (std::optional<Object> Action =
            offer({E.writtenName(), /*Narrows=*/true}, Origin,
                  "Narrow " + llvm::join(Fields, ", ") + " in '" +
                      E.writtenName() + "'",
                  /*MayWait=*/true))
      Actions.push_back(std::move(*Action));
  }
  return Actions;
}

Expected<Object> CodeActions::resolve(const Document &Origin,
                                      const llvm::json::Value &Data) const {
  const QuickFix Fix{at(Data, {"record"}).getAsString().value_or("").str(),
                     at(Data, {"narrows"}) == true};
  Expected<Object> Change =
      makeQuickFix(Fix, Origin, Open, Analysis, Client.VersionedEdits);
  if (!Change)
    return createStringError(
        formatv("cannot {0} '{1}': {2}", Fix.Narrows ? "narrow" : "reorder",
                Fix.Subject, toString(Change.takeError())));
  return Change;
}

} // namespace padlint
