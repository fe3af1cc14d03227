// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// An index of the names in the text that no parse has read.

#ifndef PADLINT_FIX_UNSEEN_UNPARSEDNAMES_H
#define PADLINT_FIX_UNSEEN_UNPARSEDNAMES_H

#include "fix/unseen/UnseenRanges.h"
#include "fix/unseen/Vocabulary.h"
#include "project/IncludeIndex.h"

namespace padlint {

class UnparsedNames {
public:
  /// \p Includes gives the project's index when it is first needed. If it gives
  /// null, any file may use a header.
  UnparsedNames(const Program &Source, SourceReader Read,
                std::function<const IncludeIndex *()> Includes);

  /// A place where unparsed code uses what \p Exposed describes.
  std::optional<Location> find(const Exposure &Exposed);

private:
  /// The positions of each name. A macro's names count where it is used.
  using Index = llvm::StringMap<SmallVector<unsigned, 1>>;

  const Index &indexOf(StringRef File);
  void addName(StringRef Name, unsigned Position, Index &Into,
               llvm::StringSet<> &Expanded);
  const std::set<std::string> &usersOf(const std::string &Home);
  Location locate(StringRef File, unsigned Position) const;

  SourceReader Read;
  std::function<const IncludeIndex *()> Includes;
  UnseenRanges Unseen;
  Vocabulary Macros;
  llvm::StringMap<Index> Indices;
  std::map<std::string, std::set<std::string>> Users;
};

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_UNPARSEDNAMES_H
