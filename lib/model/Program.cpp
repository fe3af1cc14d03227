// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Program.h"

namespace padlint {

void Program::merge(Program &&Other) {
  Program Taken = std::move(Other);
  Targets.merge(Taken.Targets);
  Records.merge(Taken.Records);
  ClangLayouts.merge(Taken.ClangLayouts);
  Facts.merge(Taken.Facts);
  Lists.merge(Taken.Lists);
  Problems.merge(Taken.Problems);
  Notices.merge(Taken.Notices);
}

std::vector<OrderFact> Program::factsAbout(SiteId Site) const {
  std::vector<OrderFact> Found;
  for (auto It = Facts.lower_bound({Site, OrderFact::Asserted});
       It != Facts.end() && It->Site == Site; ++It)
    Found.push_back(*It);
  return Found;
}

} // namespace padlint
