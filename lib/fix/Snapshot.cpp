// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Snapshot.h"
#include "flow/Observers.h"

namespace padlint {

Expected<std::unique_ptr<Snapshot>>
Snapshot::take(Analyser &Project, const Settings &Config, VendorFinder &Vendors,
               Overlay Text, llvm::function_ref<void(Program &)> Settle) {
  auto Result = std::make_unique<Snapshot>();
  Program &Source = Result->Source;
  Result->Text = std::move(Text);
  if (Error Failure = Project.run(Result->Text).moveInto(Source))
    return Failure;
  Settle(Source);
  for (auto Fact = Source.Facts.begin(); Fact != Source.Facts.end();) {
    if (Fact->Why && !Fact->isDeliberate())
      Result->UseFacts.insert(Source.Facts.extract(Fact++));
    else
      ++Fact;
  }
  Result->Failures = Project.failures();
  Result->Notes = readProjectNotes(Source, Config, Vendors, Result->Text);
  Result->Checked = lint(Source, Result->Notes, Config);
  return Result;
}

void Snapshot::limit(std::set<OrderFact> More, const FlowOptions &Flow,
                     const Settings &Config) {
  Source.Facts.merge(UseFacts);
  Source.Facts.merge(More);
  Source.Facts.merge(findObservers(Source, Flow));
  Limited = lint(Source, Notes, Config);
}

} // namespace padlint
