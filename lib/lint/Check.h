// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a rule implements, and what it is given.

#ifndef PADLINT_LINT_CHECK_H
#define PADLINT_LINT_CHECK_H

#include "config/Settings.h"
#include "describe/Dependents.h"
#include "lint/Suppressions.h"

namespace padlint {

/// A record as it is written once, with each layout that it has.
struct Definition {
  std::vector<RecordId> Records;
  /// Parallel to Records. The report lists them as the checks leave them.
  std::vector<Entry> Entries;

  /// The first layout on which our rules and an observed layout differ.
  const Entry *mismatch() const;
};

/// What the checks of one run share.
struct CheckContext {
  const Program &Source;
  const Settings &Config;
  /// The records that will be checked. Those of one definition are adjacent.
  ArrayRef<RecordId> Reported;
  RuntimeLayouts &Layouts;
  EntryBuilder &Entries;
  Suppressions &Comments;
  std::vector<Finding> &Findings;
  /// The order behind each padding finding.
  std::map<SiteId, Reordering> &Plans;

  /// Adds \p F to the findings, unless a comment hides it.
  void report(Finding F) const;
};

class Check {
public:
  explicit Check(const CheckContext &Context) : Context(Context) {}
  virtual ~Check() = default;

  virtual void check(Definition &D) = 0;
  /// Called after the last definition.
  virtual void finish() {}

protected:
  const CheckContext &Context;
};

/// A finding of \p Broken at \p Subject, which has yet to get its message.
Finding findingAbout(Rule Broken, const Entry &Subject);

std::unique_ptr<Check> makeBudgetCheck(const CheckContext &Context);
std::unique_ptr<Check> makeExposedPaddingCheck(const CheckContext &Context);
std::unique_ptr<Check> makeMismatchCheck(const CheckContext &Context);
std::unique_ptr<Check> makePaddingCheck(const CheckContext &Context);
std::unique_ptr<Check> makeUnusedSuppressionCheck(const CheckContext &Context);

} // namespace padlint

#endif // PADLINT_LINT_CHECK_H
