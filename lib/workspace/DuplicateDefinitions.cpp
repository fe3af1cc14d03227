// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/DuplicateDefinitions.h"
#include "model/Encoding.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace padlint {

static uint64_t likenessOf(const Record &R) {
  return stableHash(R.Name,
                    llvm::map_to_vector(R.Fields, std::mem_fn(&Field::Name)));
}

DuplicateDefinitions::DuplicateDefinitions(const Program &Source) {
  for (const Record &R : llvm::make_second_range(Source.Records))
    if (!R.ObjC && !StringRef(R.Name).contains('('))
      ByLikeness.emplace(likenessOf(R), &R);
}

SmallVector<const Record *, 1> DuplicateDefinitions::of(const Record &R) const {
  SmallVector<const Record *, 1> Found;
  for (const auto &[Key, Other] :
       llvm::make_range(ByLikeness.equal_range(likenessOf(R))))
    if (Other->Where.File != R.Where.File)
      Found.push_back(Other);
  return Found;
}

} // namespace padlint
