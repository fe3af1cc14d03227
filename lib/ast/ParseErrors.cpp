// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ParseErrors.h"
#include "ast/Places.h"
#include "model/Text.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

void ParseErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                   const Diagnostic &Info) {
  if (Info.getID() == diag::warn_pp_undef_identifier)
    UndefinedInIf.emplace_back(
        Info.getSourceManager().getExpansionLoc(Info.getLocation()),
        Info.getArgIdentifier(0)->getName());
  if (Level == DiagnosticsEngine::Remark && Info.getLocation().isValid())
    Warnings.emplace_back(
        Info.getLocation(),
        Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
            Info.getID()));
  if (Level < DiagnosticsEngine::Error)
    return;
  MissedHeader |= Info.getID() == diag::err_pp_file_not_found;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  SourceLocation Loc;
  if (Info.hasSourceManager()) {
    Sources = &Info.getSourceManager();
    Loc = Sources->getExpansionLoc(Info.getLocation());
  }
  Errors.push_back({Loc, Info.getID(), Message.str().str()});
}

bool ParseErrors::has(unsigned Id) const {
  return llvm::any_of(Errors, [&](const ParseError &E) { return E.Id == Id; });
}

ArrayRef<ParseError> ParseErrors::within(SourceRange Range) const {
  if (!Sources || Range.isInvalid())
    return {};
  if (Sorted.size() != Errors.size()) {
    Sorted = Errors;
    std::ranges::stable_sort(Sorted, std::less(), &ParseError::Loc);
  }
  const CharSourceRange Written = Sources->getExpansionRange(Range);
  if (!Sources->isWrittenInSameFile(Written.getBegin(), Written.getEnd()))
    return {};
  return ArrayRef(Sorted)
      .drop_front(llvm::partition_point(Sorted,
                                        [&](const ParseError &E) {
                                          return E.Loc < Written.getBegin();
                                        }) -
                  Sorted.begin())
      .take_while(
          [&](const ParseError &E) { return E.Loc <= Written.getEnd(); });
}

Reason ParseErrors::quote(const ParseError &E) const {
  const auto [File, Offset] = Sources->getDecomposedLoc(E.Loc);
  const StringRef Text = Sources->getBufferData(File);
  const StringRef Line =
      Text.substr(Text.rfind('\n', Offset) + 1).split('\n').first.trim();
  return because(Code::ErrorInDefinition, E.Message, Line.take_front(120));
}

Problem ParseErrors::summarise(Places *Where, StringRef MainFile) const {
  Problem Result{because(has(diag::err_pp_file_not_found) ? Code::MissingHeader
                                                          : Code::CompileError,
                         Errors.front().Message),
                 Where ? Where->locate(Errors.front().Loc) : Location()};
  if (Result.Where.File.empty())
    Result.Where = {MainFile.str()};
  if (Errors.size() > 1)
    Result.Why.Details.push_back(
        because(Code::MoreErrors, countOf(Errors.size() - 1, "more error")));
  if (Result.Where.File != MainFile)
    Result.Why.Details.push_back(because(Code::WhileParsing, MainFile));
  return Result;
}

} // namespace padlint
