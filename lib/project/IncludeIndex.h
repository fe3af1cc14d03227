// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the users of a header without a parse.

#ifndef PADLINT_PROJECT_INCLUDEINDEX_H
#define PADLINT_PROJECT_INCLUDEINDEX_H

#include "project/Jobs.h"
#include "llvm/ADT/BitVector.h"

namespace padlint {

/// The code of a project in any language, whether it is built or not.
struct SourceTree {
  /// Sorted, and named as in a Location.
  std::vector<std::string> Files;
  uint64_t ByteCount = 0;
};

SourceTree listSources(const JobList &Sources, StringRef Root);

/// Which of the files of a tree include which, to judge by the names in
/// their #include lines, in whatever branch. All are named as in a Location.
class IncludeIndex {
public:
  IncludeIndex(std::vector<std::string> Tree, StringRef Root);

  /// \p Headers, and the files that include one of them, directly or not.
  std::set<std::string> findUsers(std::set<std::string> Headers) const {
    return withNames(std::move(Headers), Includers);
  }
  /// \p Users, and all that they include.
  std::set<std::string> findIncluded(std::set<std::string> Users) const {
    return withNames(std::move(Users), Includes);
  }
  /// The same, as one bit for each of files().
  llvm::BitVector markIncluded(const std::set<std::string> &Users) const {
    return close(Users, Includes);
  }
  std::optional<unsigned> numberOf(StringRef File) const;

  ArrayRef<std::string> files() const { return Files; }
  /// The files in other languages, and the templates that a build fills in.
  ArrayRef<std::string> foreignFiles() const { return Foreign; }

  /// The job of \p Sources that includes \p Header by the fewest steps.
  std::optional<Job> findIncluder(const std::string &Header,
                                  const JobList &Sources, StringRef Root) const;

private:
  /// From each file's number to those of others.
  using Links = std::vector<std::vector<unsigned>>;

  llvm::BitVector close(const std::set<std::string> &Start,
                        const Links &Next) const;
  std::set<std::string> withNames(std::set<std::string> Start,
                                  const Links &Next) const;

  /// Sorted.
  std::vector<std::string> Files;
  std::vector<std::string> Foreign;
  Links Includes;
  Links Includers;
};

} // namespace padlint

#endif // PADLINT_PROJECT_INCLUDEINDEX_H
