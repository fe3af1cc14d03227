// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Measurement.h"

#include "llvm/Support/FileSystem.h"

namespace padlint {

namespace fs = llvm::sys::fs;

Expected<Profile> recordProfile(const Session &S, const Recorder &Runner) {
  const CensusOptions &Wanted = S.Opts.Counting;
  SmallString<128> Path;
  if (const std::error_code Failure =
          fs::createTemporaryFile("padlint", "profile", Path))
    return createStringError("cannot make a file for the profile: " +
                             Failure.message());
  if (llvm::errs().is_displayed())
    S.note(formatv(
        "running '{0}' under {1}; Ctrl-C stops it and prints the census",
        Wanted.Command, nameOf(Runner.tool())));
  Expected<Profile> Run = Runner.record(Path.c_str());

  uint64_t Size = 0;
  const bool IsEmpty = fs::file_size(Path, Size) || !Size;
  // `fix --test` runs the program again after its edits.
  const bool IsSaved = !IsEmpty && !Wanted.SavePath.empty() && !S.HasRecorded &&
                       !fs::copy_file(Path, Wanted.SavePath);
  if (!IsSaved && !Wanted.SavePath.empty() && !S.HasRecorded && Run)
    Run = createStringError("cannot save the profile as '" + Wanted.SavePath +
                            "'");
  S.HasRecorded = true;
  if (IsEmpty || IsSaved)
    std::ignore = fs::remove(Path);
  else
    S.Recordings.emplace_back(Path);
  return Run;
}

void settleRecordings(const Session &S, bool HasFailed) {
  for (const std::string &Path : S.Recordings) {
    if (HasFailed)
      S.note("the run's profile is kept; to use it, give --profile=" + Path);
    else
      std::ignore = fs::remove(Path);
  }
}

} // namespace padlint
