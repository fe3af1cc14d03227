// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/UnseenRanges.h"

namespace padlint {

/// The parts of \p Ranges, which may nest, as sorted ranges that do not.
static std::vector<UnseenRange> flatten(ArrayRef<UnseenRange> Ranges) {
  std::vector<UnseenRange> Flat;
  for (UnseenRange Next : Ranges) {
    if (!Flat.empty())
      Next.Begin = std::max(Next.Begin, Flat.back().End);
    if (Next.Begin < Next.End)
      Flat.push_back(Next);
  }
  return Flat;
}

static std::vector<UnseenRange> intersect(ArrayRef<UnseenRange> A,
                                          ArrayRef<UnseenRange> B) {
  std::vector<UnseenRange> Common;
  while (!A.empty() && !B.empty()) {
    const UnseenRange Both{std::max(A.front().Begin, B.front().Begin),
                           std::min(A.front().End, B.front().End),
                           std::max(A.front().Is, B.front().Is)};
    if (Both.Begin < Both.End)
      Common.push_back(Both);
    ArrayRef<UnseenRange> &Done = A.front().End < B.front().End ? A : B;
    Done = Done.drop_front();
  }
  return Common;
}

UnseenRanges findUnseenRanges(const Program &Source) {
  UnseenRanges Unseen;
  for (const FileReading &Reading : Source.Readings)
    if (const auto [Earlier, IsNew] =
            Unseen.try_emplace(Reading.File, flatten(Reading.Unseen));
        !IsNew)
      Earlier->second = intersect(Earlier->second, flatten(Reading.Unseen));
  return Unseen;
}

} // namespace padlint
