// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-unused-suppression: a comment on a record hides nothing.

#include "lint/Check.h"

namespace padlint {

namespace {
class UnusedSuppressionCheck final : public Check {
public:
  using Check::Check;

  void check(Definition &D) override;
  void finish() override;
};
} // namespace

void UnusedSuppressionCheck::check(Definition &D) {
  if (!D.mismatch())
    Context.Comments.markChecked(Context.Source.record(D.Records.front()));
}

void UnusedSuppressionCheck::finish() {
  if (Context.Config.ReportUnusedSuppressions)
    for (Finding &Idle : Context.Comments.findUnused())
      Context.report(std::move(Idle));
}

std::unique_ptr<Check> makeUnusedSuppressionCheck(const CheckContext &Context) {
  return std::make_unique<UnusedSuppressionCheck>(Context);
}

} // namespace padlint
