// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Snapshot.h"

namespace padlint {

Expected<std::unique_ptr<Snapshot>>
Snapshot::take(Analyser &Project, const Settings &Config, Overlay Text) {
  auto Result = std::make_unique<Snapshot>();
  Result->Text = std::move(Text);
  if (Error Failure = Project.run(Result->Text).moveInto(Result->Source))
    return Failure;
  Result->Failures = Project.failures();
  Result->Notes = readProjectNotes(Result->Source, Config, Result->Text);
  Result->Linted = lint(Result->Source, Result->Notes, Config);
  return Result;
}

} // namespace padlint
