// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/ParseOptions.h"
#include "ast/RecordsPass.h"
#include "extract/ExposurePass.h"
#include "extract/Extractor.h"
#include "extract/storage/StoragePass.h"

namespace padlint {

std::vector<std::unique_ptr<Pass>> makePasses(const PassSet &Wanted) {
  std::vector<std::unique_ptr<Pass>> Passes;
  Passes.push_back(makeRecordsPass());
  if (Wanted.Uses)
    Passes.push_back(makeUsesPass(Wanted.Values));
  if (Wanted.Storage)
    Passes.push_back(makeStoragePass());
  if (Wanted.Exposure)
    Passes.push_back(makeExposurePass());
  return Passes;
}

} // namespace padlint
