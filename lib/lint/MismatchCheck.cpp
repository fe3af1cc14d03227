// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-rule-mismatch: our rules and an observed layout differ.

#include "lint/Check.h"

namespace padlint {

namespace {
class MismatchCheck final : public Check {
public:
  using Check::Check;

  void check(Definition &D) override;
};
} // namespace

void MismatchCheck::check(Definition &D) {
  const Entry *E = D.mismatch();
  if (!E || E->Rules.IsDoubt)
    return;
  const StringRef Other = nameOf(E->Rules.Against);
  Finding F = findingAbout(Rule::RuleMismatch, *E);
  F.Message = formatv("padlint's rules {0} '{1}' on {2}: {3}",
                      E->Rules.Outcome == Verdict::Differ
                          ? "disagree with " + Other.str() + " about"
                          : "do not cover",
                      E->Name, E->Triple, E->Rules.Reason);
  F.addNote(
      formatv("{0}'s figures are shown, and no order is suggested", Other));
  Context.report(std::move(F));
}

std::unique_ptr<Check> makeMismatchCheck(const CheckContext &Context) {
  return std::make_unique<MismatchCheck>(Context);
}

} // namespace padlint
