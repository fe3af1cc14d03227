// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What real blocks would cost after some changes to the program.

#ifndef PADLINT_CENSUS_REPRICING_H
#define PADLINT_CENSUS_REPRICING_H

#include "advice/Revision.h"
#include "census/Anatomy.h"
#include "census/Holding.h"
#include "census/Sizer.h"
#include "heap/Heap.h"

namespace padlint {

/// Files may see one record in several ways, and a template has many names.
using TallyKey = std::pair<SiteId, StringRef>;

inline TallyKey tallyKeyOf(const Record &R) { return {R.Site, R.Name}; }

/// The footprint of all of \p Held. For mixed sizes, it is what may be
/// expected.
uint64_t footprintOf(const Holding &Held, const Heap &Pool, Sizer &Sizes);

/// The bytes of the element in \p Node, which is a node of a standard
/// container.
uint64_t elementSizeOf(RecordId Node, Sizer &Sizes);

/// Containers of nodes that become vectors.
struct Flattening {
  uint64_t Containers = 0;
  /// In them all. Zero for a table of buckets, which just goes.
  uint64_t Elements = 0;
};

/// Changes that are priced together.
struct Scenario {
  std::map<TallyKey, Revision> Revisions;
  std::set<const Holding *> Pooled;
  std::map<const Holding *, Flattening> Flattened;
  std::optional<Heap> OtherHeap;

  bool empty() const {
    return Revisions.empty() && Pooled.empty() && !OtherHeap;
  }
  /// Where two changes contradict each other, the earlier one stands.
  void combine(const Scenario &Later);
};

class Repricer {
public:
  Repricer(const Program &Source,
           const std::map<std::string, uint64_t> &SuperclassSizes,
           const Anatomy &Parts, Sizer &Sizes, const Heap &Pool)
      : Source(Source), SuperclassSizes(SuperclassSizes), Parts(Parts),
        Sizes(Sizes), Pool(Pool) {}

  /// The footprint of each of \p Holdings after \p Changes.
  std::vector<uint64_t> price(ArrayRef<const Holding *> Holdings,
                              const Scenario &Changes) const;

private:
  Program revised(ArrayRef<const Holding *> Holdings,
                  const Scenario &Changes) const;

  const Program &Source;
  const std::map<std::string, uint64_t> &SuperclassSizes;
  const Anatomy &Parts;
  Sizer &Sizes;
  const Heap &Pool;
};

} // namespace padlint

#endif // PADLINT_CENSUS_REPRICING_H
