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
    Array Records;
    for (const std::string &Name : Fix.Subjects)
      Records.push_back(asUTF8(Name));
    Action["data"] =
        Object{{"textDocument",
                Object{{"uri", Origin.URI}, {"version", Origin.Version}}},
               {"records", std::move(Records)},
               {"narrows", Fix.Narrows}};
    return Action;
  }
  Expected<Object> Change =
      makeQuickFix(Fix, Origin, Open, Analysis, Client.VersionedEdits);
  if (!Change) {
    const std::string Reason = asUTF8(toString(Change.takeError()));
    if (!Client.DisabledActions && (Client.ActionLiterals || Fix.Narrows))
      return std::nullopt;
    Action["title"] = asUTF8(formatv("Cannot {0} {1}: {2}",
                                     Fix.Narrows ? "narrow" : "reorder",
                                     Fix.describe(), Reason)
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

/// An action may cost a parse, so more records than this share one.
static constexpr size_t MostActionsOfAKind = 4;

void CodeActions::offerOrders(Document &Origin,
                              ArrayRef<const Finding *> Findings,
                              Array &Into) const {
  PositionFinder Positions = Origin.positions();
  const size_t Share =
      Findings.size() > MostActionsOfAKind ? Findings.size() : 1;
  for (; !Findings.empty(); Findings = Findings.drop_front(Share)) {
    QuickFix Fix;
    Array Diagnostics;
    bool MayWait = false;
    for (const Finding *F : Findings.take_front(Share)) {
      Fix.Subjects.insert(F->Subject);
      Diagnostics.push_back(diagnosticOf(*F, Origin.Text, Positions));
      MayWait |= F->Fixable;
    }
    if (std::optional<Object> Action = offer(
            Fix, Origin, "Reorder the fields of " + Fix.describe(), MayWait)) {
      (*Action)["diagnostics"] = std::move(Diagnostics);
      Into.push_back(std::move(*Action));
    }
  }
}

Array CodeActions::list(Document &Origin, unsigned FirstLine,
                        unsigned LastLine) const {
  auto IsAsked = [&, Name = Origin.name()](const auto &Each) {
    return Each.Where.File == Name && Each.Where.Line > FirstLine &&
           Each.Where.Line - 1 <= LastLine;
  };
  Array Actions;
  std::vector<const Finding *> Findings;
  for (const Finding &F : Origin.report().Findings)
    if (IsAsked(F) && F.Broken == Rule::Padding)
      Findings.push_back(&F);
  offerOrders(Origin, Findings, Actions);

  if (llvm::any_of(Origin.report().Records, IsAsked))
    Origin.advise(buffersFor(Open, Origin));
  std::vector<std::pair<QuickFix, std::string>> Narrowings;
  QuickFix All{{}, /*Narrows=*/true};
  for (const Entry &E :
       llvm::make_filter_range(Origin.report().Records, IsAsked))
    if (const std::vector<std::string> Fields = findNarrowable(E);
        !Fields.empty() && All.Subjects.insert(E.writtenName()).second)
      Narrowings.emplace_back(QuickFix{{E.writtenName()}, /*Narrows=*/true},
                              llvm::join(Fields, ", "));
  if (Narrowings.size() > MostActionsOfAKind)
    Narrowings = {{All, "fields"}};
  for (const auto &[Fix, Fields] : Narrowings)
    if (std::optional<Object> Action =
            offer(Fix, Origin, "Narrow " + Fields + " in " + Fix.describe(),
                  /*MayWait=*/true))
      Actions.push_back(std::move(*Action));
  return Actions;
}

Expected<Object> CodeActions::resolve(const Document &Origin,
                                      const llvm::json::Value &Data) const {
  QuickFix Fix{{}, at(Data, {"narrows"}) == true};
  if (const Array *Records = at(Data, {"records"}).getAsArray())
    for (const llvm::json::Value &Name : *Records)
      Fix.Subjects.insert(Name.getAsString().value_or("").str());
  Expected<Object> Change =
      makeQuickFix(Fix, Origin, Open, Analysis, Client.VersionedEdits);
  if (!Change)
    return createStringError(
        formatv("cannot {0} {1}: {2}", Fix.Narrows ? "narrow" : "reorder",
                Fix.describe(), toString(Change.takeError())));
  return Change;
}

} // namespace padlint
