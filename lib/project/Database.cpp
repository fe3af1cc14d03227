// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Database.h"
#include "model/Location.h"
#include "model/Text.h"
#include "project/BuildHabits.h"
#include "toolchain/Compiler.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;
namespace tooling = clang::tooling;

static constexpr StringRef CommandsName = "compile_commands.json";
static constexpr StringRef FlagsName = "compile_flags.txt";

/// Only Clang's reader of databases knows that a backslash is literal between
/// single quotes, and that `""` is an argument.
static std::vector<std::string> splitWithClang(StringRef Line) {
  const json::Value Entry = json::Array{
      json::Object{{"directory", "/"}, {"file", "a"}, {"command", Line}}};
  std::string Unused;
  const auto Parsed = tooling::JSONCompilationDatabase::loadFromBuffer(
      formatv("{0}", Entry).str(), Unused, tooling::JSONCommandLineSyntax::Gnu);
  return Parsed ? Parsed->getAllCompileCommands().front().CommandLine
                : std::vector<std::string>();
}

/// Splits \p Line as the shell of its compiler's platform would.
static std::vector<std::string> splitCommand(StringRef Line) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  SmallVector<const char *, 64> Words;
  llvm::cl::TokenizeWindowsCommandLine(Line.take_front(256), Saver, Words);
  const bool IsWindows =
      !Words.empty() && StringRef(Words.front()).ends_with_insensitive(".exe");
  if (!IsWindows && (Line.contains('\'') || Line.contains(R"( "")")))
    return splitWithClang(Line);
  Words.clear();
  (IsWindows ? llvm::cl::TokenizeWindowsCommandLine
             : llvm::cl::TokenizeGNUCommandLine)(Line, Saver, Words,
                                                 /*MarkEOLs=*/false);
  return {Words.begin(), Words.end()};
}

static bool fromJSON(const json::Value &Entry, Job &Into, json::Path At) {
  json::ObjectMapper Keys(Entry, At);
  std::string Line;
  if (!Keys || !Keys.map("directory", Into.Directory) ||
      !Keys.map("file", Into.File) ||
      !Keys.mapOptional("arguments", Into.Arguments) ||
      !Keys.mapOptional("command", Line))
    return false;
  if (Into.Arguments.empty())
    Into.Arguments = splitCommand(Line);
  if (Into.Arguments.empty())
    At.report("expected 'arguments' or 'command'");
  return !Into.Arguments.empty();
}

/// Clang's own reader takes the file for YAML, which is several times slower
/// and does not say what is wrong.
static Error addCommands(StringRef Text, StringRef Path, Database &Into) {
  Expected<json::Value> Value = parseUserJSON(Text);
  if (!Value)
    return Value.takeError();
  std::vector<Job> Jobs;
  json::Path::Root Top("the database");
  if (!fromJSON(*Value, Jobs, Top))
    return Top.getError();
  for (Job &J : Jobs) {
    J.Directory = absoluteFrom(J.Directory, path::parent_path(Path));
    J.File = absoluteFrom(J.File, J.Directory);
    Into.Jobs.push_back(std::move(J));
  }
  return Error::success();
}

static Error addFile(StringRef Path, Database &Into) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  const StringRef Text = withoutBOM((*Buffer)->getBuffer());
  if (path::filename(Path) == FlagsName) {
    std::vector<std::string> &Flags = Into.Flags.emplace();
    for (const StringRef Line : llvm::split(Text, '\n'))
      if (!Line.trim().empty())
        Flags.push_back(Line.trim().str());
    return Error::success();
  }
  // `clang -MJ` writes entries with no brackets around them.
  if (Error Failure =
          Text.ltrim().starts_with("{")
              ? addCommands(("[" + Text.rtrim(", \r\n") + "]").str(), Path,
                            Into)
              : addCommands(Text, Path, Into))
    return createStringError(Path + ": malformed compilation database: " +
                             toString(std::move(Failure)));
  return Error::success();
}

/// Clang writes a new fragment at each compile, and removes none.
static Expected<Database> readFragments(StringRef Folder) {
  std::vector<std::pair<llvm::sys::TimePoint<>, std::string>> Fragments;
  Database Result{Folder.str(), {}, std::nullopt};
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure), End; It != End;
       It.increment(Failure)) {
    // A fragment is named for its source: main.c.1f2e.json.
    const StringRef Name = path::filename(It->path());
    if (const auto Status = It->status();
        Status && Name.ends_with(".json") && Name.count('.') > 1)
      Fragments.emplace_back(Status->getLastModificationTime(), It->path());
  }
  llvm::sort(Fragments, std::greater());
  for (const std::string &Path : llvm::make_second_range(Fragments))
    if (Error Malformed = addFile(Path, Result))
      return Malformed;
  std::set<std::pair<std::string, std::string>> Seen;
  llvm::erase_if(Result.Jobs, [&](const Job &J) {
    return !fs::exists(J.File) || !Seen.emplace(J.File, outputOf(J)).second;
  });
  if (Result.Jobs.empty())
    return createStringError("no " + CommandsName + " in '" + Folder + "'");
  return Result;
}

Expected<Database> readDatabase(StringRef Path) {
  Database Result{Path.str(), {}, std::nullopt};
  if (fs::is_directory(Path)) {
    Result.Path = absoluteFrom(CommandsName, Path);
    if (!fs::exists(Result.Path))
      Result.Path = absoluteFrom(FlagsName, Path);
    if (!fs::exists(Result.Path))
      return readFragments(Path);
  }
  if (Error Failure = addFile(Result.Path, Result))
    return Failure;
  return Result;
}

std::optional<std::string> findDatabase(StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    for (const std::string &Name :
         {CommandsName.str(), "build/" + CommandsName.str(), FlagsName.str()})
      if (std::string Path = absoluteFrom(Name, Folder); fs::exists(Path))
        return Path;
  return std::nullopt;
}

namespace {
class ToolingDatabase final : public tooling::CompilationDatabase {
public:
  explicit ToolingDatabase(const Database &Known) : Known(Known) {}

  std::vector<tooling::CompileCommand>
  getCompileCommands(StringRef File) const override {
    for (const Job &J : Known.Jobs)
      if (J.File == File)
        return {{J.Directory, J.File, withoutLaunchers(J.Arguments).vec(), ""}};
    return {};
  }
  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> Files;
    for (const Job &J : Known.Jobs)
      Files.push_back(J.File);
    return Files;
  }

private:
  const Database &Known;
};
} // namespace

std::vector<Job> inferJobs(const Database &Known, ArrayRef<std::string> Files) {
  std::vector<Job> Jobs;
  if (Files.empty())
    return Jobs;
  const auto Inferring = tooling::inferMissingCompileCommands(
      std::make_unique<ToolingDatabase>(Known));
  for (const std::string &File : Files)
    for (tooling::CompileCommand &Like : Inferring->getCompileCommands(File))
      Jobs.push_back(
          {std::move(Like.Directory), File, std::move(Like.CommandLine)});
  return Jobs;
}

} // namespace padlint
