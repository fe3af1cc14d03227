// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the users of a header without a parse.

#ifndef PADLINT_PROJECT_INCLUDEINDEX_H
#define PADLINT_PROJECT_INCLUDEINDEX_H

#include "project/Jobs.h"

namespace padlint {

/// Which of the files under the root include which, to judge by the names in
/// their #include lines, in whatever branch. All are named as in a Location.
class IncludeIndex {
public:
  IncludeIndex(const JobList &Sources, StringRef Root);

  /// \p Headers, and the files that include one of them, directly or not.
  std::set<std::string> findUsers(std::set<std::string> Headers) const {
    return close(std::move(Headers), Includers);
  }
  /// \p Users, and all that they include.
  std::set<std::string> findIncluded(std::set<std::string> Users) const {
    return close(std::move(Users), Includes);
  }

  ArrayRef<std::string> files() const { return Files; }
  /// The files in other languages, and the templates that a build fills in.
  ArrayRef<std::string> foreignFiles() const { return Foreign; }

  /// The job of \p Sources that includes \p Header by the fewest steps.
  std::optional<Job> findIncluder(const std::string &Header,
                                  const JobList &Sources, StringRef Root) const;

private:
  using Links = llvm::StringMap<std::vector<StringRef>>;

  static std::set<std::string> close(std::set<std::string> Reached,
                                     const Links &Next);

  std::vector<std::string> Files;
  std::vector<std::string> Foreign;
  Links Includes;
  Links Includers;
};

} // namespace padlint

#endif // PADLINT_PROJECT_INCLUDEINDEX_H
