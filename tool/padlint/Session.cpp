// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"
#include "SettingsWarnings.h"
#include "project/AtomicFile.h"
#include "toolchain/FileTypes.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace padlint {

namespace fs = llvm::sys::fs;

/// `--write-baseline a.c` is an easy slip.
static Error checkDestination(StringRef Option, StringRef Path,
                              const Inputs &Given) {
  auto IsSame = [&](StringRef Input) { return fs::equivalent(Input, Path); };
  if (fs::is_regular_file(Path) &&
      (isCFamily(Path) || llvm::any_of(Given.Paths, IsSame) ||
       IsSame(Given.DatabasePath) ||
       llvm::is_contained<StringRef>(
           {SettingsFileName, "compile_commands.json"},
           llvm::sys::path::filename(Path))))
    return createStringError(Option + " would overwrite the input '" + Path +
                             "'");
  // The work may take an hour, and must not be lost at its end.
  const std::string Folder =
      llvm::sys::path::parent_path(realPath(Path, Given.WorkingFolder)).str();
  std::error_code Failure =
      fs::access(fs::exists(Path) && !fs::is_regular_file(Path) ? Path : Folder,
                 fs::AccessMode::Write);
  if (fs::is_directory(Path))
    Failure = std::make_error_code(std::errc::is_a_directory);
  if (Failure && !Path.empty() && Path != "-")
    return createStringError(Option + ": cannot write '" + Path +
                             "': " + Failure.message());
  return Error::success();
}

Expected<Session> Session::open(Options Opts) {
  Expected<Settings> Config = findSettings(Opts.Given.WorkingFolder);
  if (!Config)
    return Config.takeError();
  if (Error Failure = Opts.Override(*Config))
    return Failure;
  for (const auto &[Option, Path] :
       {std::pair{"-o", Opts.Output},
        {"--write-baseline", Opts.WriteBaseline},
        {"--save-profile", Opts.Counting.SavePath}})
    if (Error Failure = checkDestination(Option, Path, Opts.Given))
      return Failure;
  if (const std::optional<std::string> &Profile = Opts.Counting.ProfilePath;
      Profile && fs::equivalent(*Profile, Opts.Output))
    return createStringError("-o would overwrite the input '" + *Profile + "'");
  Config->HidesVendored =
      Opts.Action == Verb::Check || Opts.Action == Verb::Merge;
  PathStyle Paths{Config->Root, Opts.Given.WorkingFolder,
                  findRepository(Config->Root)};
  for (const std::string &Warning :
       findSettingsWarnings(*Config, Paths.WorkingFolder))
    printDiagnostic({}, "warning", Warning, Paths, llvm::errs());
  return Session{std::move(Opts), std::move(*Config), std::move(Paths)};
}

AnalysisOptions Session::analysisOptions() const {
  AnalysisOptions Result = Opts.Analysis;
  if (llvm::errs().is_displayed())
    Result.Progress = [](size_t Done, size_t Total) {
      llvm::errs()
          << "\r\033[K"
          << (Done < Total
                  ? formatv("parsed {0} of {1} files", Done, Total).str()
                  : "");
    };
  return Result;
}

Error Session::writeOutput(
    llvm::function_ref<void(raw_ostream &)> Write) const {
  const bool IsPlainFile =
      Opts.Output != "-" &&
      (!fs::exists(Opts.Output) || fs::is_regular_file(Opts.Output));
  if (IsPlainFile) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Write(OS);
    return writeAtomically(realPath(Opts.Output, Paths.WorkingFolder), Text);
  }
  std::error_code Failure;
  llvm::raw_fd_ostream OS(Opts.Output, Failure);
  if (!Failure) {
    OS.enable_colors(OS.has_colors() &&
                     !llvm::sys::Process::GetEnv("NO_COLOR"));
    Write(OS);
    OS.flush();
    Failure = OS.error();
    OS.clear_error();
  }
  // A reader such as `head` has had all that it wants.
  if (Failure == std::errc::broken_pipe)
    return Error::success();
  return Failure ? createStringError("cannot write the output: " +
                                     Failure.message())
                 : Error::success();
}

void Session::note(const Twine &Message) const {
  printDiagnostic({}, "note", Message, Paths, llvm::errs());
}

void Session::printTrouble(const Report &Results) const {
  for (StringRef Notice : Results.Notices) {
    const bool IsWarning = Notice.consume_front(WarningMark);
    printDiagnostic({}, IsWarning ? "warning" : "note", Notice, Paths,
                    llvm::errs());
  }
  // A record has an entry for each target.
  std::set<std::pair<Location, std::string>> Bounds;
  for (const Entry &E : Results.Records)
    if (!E.Omissions.empty())
      Bounds.emplace(
          E.Where,
          formatv("'{0}' is at least {1} bytes, and gets no order: {2}", E.Name,
                  E.Size, spell(E.Omissions.front())));
  for (const auto &[Where, Text] : Bounds)
    printDiagnostic(Where, "warning", Text, Paths, llvm::errs());
  // What a profile cannot see has been said first.
  for (const Problem &P : Results.Errors)
    if (!Results.Counted || !llvm::is_contained(Results.Counted->BlindSpots, P))
      printDiagnostic(P.Where, "error", spell(P.Why), Paths, llvm::errs());
}

Expected<StoredReport> readReport(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  Expected<StoredReport> Stored = parseJSON((*Buffer)->getBuffer());
  if (!Stored)
    return llvm::createFileError(Path, Stored.takeError());
  return Stored;
}

} // namespace padlint
