// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Check.h"

namespace padlint {

const Entry *Definition::mismatch() const {
  const auto Found = llvm::find_if(Entries, [](const Entry &E) {
    return E.Rules.Outcome != Verdict::Agree && !E.Rules.IsImagined;
  });
  return Found == Entries.end() ? nullptr : &*Found;
}

void CheckContext::report(Finding F) const {
  if (Comments.hides(F))
    return;
  Comments.quote(F);
  Findings.push_back(std::move(F));
}

Finding findingAbout(Rule Broken, const Entry &Subject) {
  Finding Result;
  Result.Broken = Broken;
  Result.RecordName = Subject.Name;
  Result.Subject = Subject.writtenName();
  Result.Where = Subject.Where;
  Result.InMacros = Subject.InMacros;
  return Result;
}

} // namespace padlint
