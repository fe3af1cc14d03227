// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What new orders take off real blocks.

#ifndef PADLINT_CENSUS_REPRICING_H
#define PADLINT_CENSUS_REPRICING_H

#include "census/Anatomy.h"
#include "census/Holding.h"
#include "census/Sizer.h"
#include "describe/Reordering.h"
#include "heap/Heap.h"

namespace padlint {

/// The footprint of all of \p Live. For mixed sizes, it is what may be
/// expected.
uint64_t footprintOf(const Blocks &Live, const Heap &Pool);

struct Saving {
  uint64_t OnHeap = 0;
  uint64_t Static = 0;

  uint64_t total() const { return OnHeap + Static; }
};

/// \p R, which is \p Id, may be a view of an Objective-C class that lacks some
/// of the ivars.
void applyOrder(const Reordering &Plan, RecordId Id, const Program &Source,
                Record &R);

class Repricer {
public:
  Repricer(const Program &Source,
           const std::map<std::string, uint64_t> &SuperclassSizes,
           const Anatomy &Parts, Sizer &Sizes, const Heap &Pool)
      : Source(Source), SuperclassSizes(SuperclassSizes), Parts(Parts),
        Sizes(Sizes), Pool(Pool) {}

  /// Changes a record to what it would be.
  using Rewriter = llvm::function_ref<void(RecordId, Record &)>;

  Saving price(ArrayRef<const Holding *> Holdings, Rewriter Rewrite) const;

private:
  Program rewritten(ArrayRef<const Holding *> Holdings, Rewriter Rewrite) const;

  const Program &Source;
  const std::map<std::string, uint64_t> &SuperclassSizes;
  const Anatomy &Parts;
  Sizer &Sizes;
  const Heap &Pool;
};

} // namespace padlint

#endif // PADLINT_CENSUS_REPRICING_H
