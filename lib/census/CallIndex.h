// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the calls in the source that the frames of a profile stand for.

#ifndef PADLINT_CENSUS_CALLINDEX_H
#define PADLINT_CENSUS_CALLINDEX_H

#include "facts/Program.h"
#include "profile/Profile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

struct SourceCall {
  const Caller *From;
  const CallSite *Site;

  const std::string &file() const {
    return Site->File.empty() ? From->File : Site->File;
  }
};

/// The one name that all of \p Calls work on, if there is one.
StringRef holderOf(ArrayRef<SourceCall> Calls);

/// One frame, or one that a tail call has removed, with the calls that it may
/// be.
struct StackStep {
  SmallVector<SourceCall, 2> Calls;
  /// As a Location names it. Empty outside the project.
  StringRef File;
  unsigned Line = 0;
  /// As the profile spells it.
  StringRef Function;
  StringRef PlainName;
  /// The profile has this frame.
  bool IsRecorded = true;
  /// The source has changed under it.
  bool IsStale = false;
};

class CallIndex {
public:
  /// Only the code for \p Triple is searched.
  CallIndex(const Program &Source, StringRef Triple, const Profile &Run,
            StringRef Root);

  /// The steps of \p Stack, innermost first.
  SmallVector<StackStep, 0> resolve(const Profile::Stack &Stack);

  /// Whether any frame, at the peak or not, is in a function that was analysed.
  bool reachesProject();

  /// For each file whose calls are not where the profile has them, one such
  /// line.
  const std::map<StringRef, unsigned> &staleFiles() const { return Stale; }

private:
  /// What is known of the files of one name, in whatever folders.
  struct Namesakes {
    std::map<unsigned, SmallVector<SourceCall, 1>> ByLine;
    /// By plain name.
    llvm::StringMap<SmallVector<const Caller *, 1>> Functions;
  };

  struct Match {
    StackStep Step;
    /// The name alone has told which instantiation it is.
    bool IsCertain = false;
  };

  void add(const Caller &Function);
  const Match &match(uint32_t FrameIndex);
  StringRef projectFile(const Frame &F, const Namesakes &Known,
                        StringRef PlainName);
  void findStaleFiles();
  void keepReachable(const StackStep &Outer, StackStep &Inner) const;
  void unfold(const StackStep &Outer, StackStep &Inner) const;
  void bridge(StackStep Outer, const StackStep *Inner,
              SmallVectorImpl<StackStep> &Into) const;

  const Profile &Run;
  std::string Root;
  llvm::StringMap<Namesakes> Files;
  llvm::DenseMap<FunctionKey, SmallVector<const Caller *, 1>> Functions;
  std::map<uint32_t, Match> Matches;
  /// By the path in the profile: its name under the root, or nothing.
  llvm::StringMap<std::string> Paths;
  std::map<StringRef, unsigned> Stale;
};

} // namespace padlint

#endif // PADLINT_CENSUS_CALLINDEX_H
