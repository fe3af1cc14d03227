// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// GitLab's Code Quality report, which a merge request shows.

#include "model/Encoding.h"
#include "model/Text.h"
#include "report/Fingerprints.h"
#include "report/Formats.h"
#include "report/Wording.h"

namespace padlint {

using llvm::json::Object;

static Object codeQualityIssue(StringRef Check, StringRef Severity,
                               StringRef Description, std::string Fingerprint,
                               const Location &Where, const PathStyle &Paths) {
  return Object{
      {"check_name", Check},
      {"severity", Severity},
      {"description", asUTF8(Description)},
      {"fingerprint", std::move(Fingerprint)},
      {"location",
       Object{{"path", asUTF8(Paths.inRepository(Where.File))},
              {"lines", Object{{"begin", std::max(Where.Line, 1U)}}}}}};
}

void writeGitLab(const Report &Results, const PathStyle &Paths,
                 raw_ostream &OS) {
  /// Indexed by Rule.
  constexpr std::array<StringRef, 4> Severities{"minor", "major", "minor",
                                                "info"};
  llvm::json::Array Issues;
  for (const auto [F, Fingerprint] :
       llvm::zip_equal(Results.Findings, fingerprint(Results.Findings)))
    Issues.push_back(codeQualityIssue(
        nameOf(F.Broken), Severities[static_cast<size_t>(F.Broken)],
        spellWithNotes(F), Fingerprint, F.Where, Paths));
  for (const Problem &Failure : Results.Errors)
    Issues.push_back(codeQualityIssue("padlint", "major", spell(Failure.Why),
                                      llvm::utohexstr(stableHash(Failure)),
                                      Failure.Where, Paths));
  OS << formatv("{0:2}\n", llvm::json::Value(std::move(Issues)));
}

} // namespace padlint
