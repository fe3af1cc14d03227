// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Jobs.h"
#include "model/Encoding.h"
#include "project/BuildHabits.h"
#include "project/ModuleGraph.h"
#include "toolchain/FileTypes.h"
#include "xcode/Discovery.h"
#include "clang/Driver/Types.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace types = clang::driver::types;

static bool isParsed(const Job &J) {
  return typeOf(J.File) == types::TY_INVALID
             ? isModuleInterface(J.File) ||
                   llvm::any_of(
                       J.Arguments,
                       [](StringRef Word) { return Word.starts_with("-x"); })
             : isCFamily(J.File);
}

static bool isProgram(const std::string &Path) {
  using llvm::file_magic;
  file_magic Kind;
  return !isCFamily(Path) && fs::is_regular_file(Path) &&
         !llvm::identify_magic(Path, Kind) &&
         llvm::is_contained<file_magic>(
             {file_magic::elf_executable, file_magic::elf_shared_object,
              file_magic::macho_executable, file_magic::macho_universal_binary,
              file_magic::pecoff_executable},
             Kind);
}

namespace {
class JobFinder {
public:
  JobFinder(Inputs Given, const Settings &Config)
      : Given(std::move(Given)), Config(Config) {}
  Expected<JobList> find(bool WholeDatabase);

private:
  Error loadXcodeBundles(ArrayRef<std::string> Bundles);
  Error findCommands();
  Error loadDatabase();
  bool addEntriesUnder(StringRef Path);
  void addFolder(StringRef Folder);
  void addInput(std::string Path);
  void addFile(std::string File, bool IsFallback = false);

  Inputs Given;
  const Settings &Config;
  std::optional<Database> Known;
  /// Parallel to the database's jobs, once an input has needed them.
  std::vector<std::string> RealPaths;
  /// Entries that serve only a header that the user names.
  std::vector<Job> IncludedHeaders;
  std::optional<std::vector<Job>> UnityMembers;
  std::vector<std::string> ToInfer;
  JobList Result;
};
} // namespace

static bool isObjCSource(StringRef Path) {
  return types::isObjC(typeOf(Path)) && !isHeader(Path);
}

Error JobFinder::loadXcodeBundles(ArrayRef<std::string> Bundles) {
  Expected<XcodeCommands> Read =
      readXcodeBundles(Bundles, Given.Xcode, Config.Root);
  if (!Read)
    return Read.takeError();
  // A portable library may have an Xcode project beside the build that is
  // meant.
  if (!Given.Paths.empty() && Given.DatabasePath.empty() &&
      llvm::none_of(Read->Jobs,
                    [](const Job &J) { return isObjCSource(J.File); }))
    return Error::success();
  Known = {Bundles.front(), std::move(Read->Jobs), std::nullopt};
  Result.Notices = std::move(Read->Notices);
  return Error::success();
}

/// Sets Known, unless the inputs are to be taken without a database.
Error JobFinder::findCommands() {
  if (!Given.DatabasePath.empty()) {
    const std::string Path = realPath(Given.DatabasePath, Given.WorkingFolder);
    return isXcodeBundle(Path) ? loadXcodeBundles(Path)
                               : readDatabase(Path).moveInto(Known);
  }
  if (!Given.Paths.empty() && Given.Flags)
    return Error::success();
  const std::string Start = realPath(
      Given.Paths.empty() ? "." : Given.Paths.front(), Given.WorkingFolder);
  if (const std::optional<std::string> Path = findDatabase(Start))
    return readDatabase(*Path).moveInto(Known);

  std::vector<std::string> Bundles = findXcodeBundlesAbove(Start, Config.Root);
  if (Bundles.empty() && Given.Paths.empty())
    Bundles = findXcodeBundlesBelow(Start);
  if (!Bundles.empty())
    return loadXcodeBundles(Bundles);
  if (!Given.Paths.empty())
    return Error::success();

  // Objective-C needs no flags, and has no other kind of build to ask.
  const std::vector<std::string> Files = listFiles(Start);
  if (2 * llvm::count_if(Files, isObjCSource) >
      llvm::count_if(Files, std::not_fn(isHeader))) {
    Given.Paths = {"."};
    return Error::success();
  }
  return createStringError(
      "no compile_commands.json here, in build/ or in a parent, and no Xcode "
      "project; name one with -p, name the files to check, or make one with "
      "'cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON' or 'bear -- make'");
}

Error JobFinder::loadDatabase() {
  if (Error Failure = findCommands())
    return Failure;
  if (Result.Notices.empty() &&
      (!Given.Xcode.Targets.empty() || !Given.Xcode.Configuration.empty()))
    return createStringError("--xcode-target and --xcode-configuration need an "
                             "Xcode project; name one with -p");
  if (!Known)
    return Error::success();
  Result.DatabasePath = Known->Path;
  for (const Job &J : Known->Jobs)
    if (isAssembly(J.File))
      Result.Assembly.push_back(J.File);
  dropFrontEndEntries(Known->Jobs);
  resolvePrecompiledHeaders(Known->Jobs);
  llvm::copy_if(Known->Jobs, std::back_inserter(IncludedHeaders),
                isEntryOfIncluder);
  llvm::erase_if(Known->Jobs, [](const Job &J) {
    return !isParsed(J) || isEntryOfIncluder(J);
  });
  if (Given.Flags)
    for (Job &J : Known->Jobs)
      J.Arguments.insert(llvm::find(J.Arguments, "--"), Given.Flags->begin(),
                         Given.Flags->end());
  return Error::success();
}

bool JobFinder::addEntriesUnder(StringRef Path) {
  if (!Known)
    return false;
  if (RealPaths.empty())
    for (const Job &J : Known->Jobs)
      RealPaths.push_back(realPath(J.File, J.Directory));
  const size_t Before = Result.Jobs.size();
  for (const auto &[J, Real] : llvm::zip_equal(Known->Jobs, RealPaths))
    if (isUnder(Real, Path))
      Result.Jobs.push_back(J);
  if (Result.Jobs.size() > Before)
    return true;

  if (!UnityMembers)
    UnityMembers = splitUnityBuilds(Known->Jobs);
  llvm::copy_if(*UnityMembers, std::back_inserter(Result.Jobs),
                [&](const Job &J) { return isUnder(J.File, Path); });
  llvm::copy_if(IncludedHeaders, std::back_inserter(Result.Jobs),
                [&](const Job &J) { return realPath(J.File, "/") == Path; });
  return Result.Jobs.size() > Before;
}

void JobFinder::addFile(std::string File, bool IsFallback) {
  // A database that merely lies nearby says nothing of another language.
  if (Known && llvm::any_of(Known->Jobs, [&](const Job &J) {
        return !Given.DatabasePath.empty() || isHeader(File) ||
               typeOf(J.File) == typeOf(File);
      })) {
    ToInfer.push_back(std::move(File));
    return;
  }
  Job J{Given.WorkingFolder,
        std::move(File),
        {"clang"},
        !Given.Flags,
        IsFallback};
  if (Known && Known->Flags) {
    J.Directory = path::parent_path(Known->Path).str();
    J.IsBare = false;
    llvm::append_range(J.Arguments, *Known->Flags);
  }
  if (Given.Flags)
    llvm::append_range(J.Arguments, *Given.Flags);
  Result.Jobs.push_back(std::move(J));
}

void JobFinder::addFolder(StringRef Folder) {
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       It != End; It.increment(Failure)) {
    const std::string &Path = It->path();
    if (path::filename(Path).starts_with(".") ||
        Config.Exclude.matchesPath(relativeTo(Path, Config.Root)))
      It.no_push();
    else if ((!isHeader(Path) ||
              llvm::is_contained({types::TY_CHeader, types::TY_CXXHeader},
                                 typeOf(Path))) &&
             !fs::is_directory(Path))
      addFile(Path, isHeader(Path));
  }
}

void JobFinder::addInput(std::string Path) {
  fs::file_status Status;
  if (const std::error_code Failure = fs::status(Path, Status);
      Failure && !Given.AreUnsaved)
    Result.Problems.insert({because(Code::MissingInput, Failure.message()),
                            {relativeTo(Path, Config.Root)}});
  else if (addEntriesUnder(Path))
    return;
  else if (fs::is_directory(Status))
    addFolder(Path);
  else if (isProgram(Path))
    Result.Problems.insert(
        {because(Code::ProgramAsInput), {relativeTo(Path, Config.Root)}});
  else
    addFile(std::move(Path));
}

/// The folder of \p Known, if the compiler runs there and most sources are
/// elsewhere.
static std::string findBuildFolder(const Database &Known) {
  const StringRef Folder = path::parent_path(Known.Path);
  auto IsInside = [&](StringRef Path) {
    return isUnder(realPath(Path, "/"), Folder);
  };
  const size_t Sources = llvm::count_if(
      Known.Jobs, [&](const Job &J) { return IsInside(J.File); });
  const bool IsApart =
      2 * Sources < Known.Jobs.size() &&
      llvm::any_of(
          Known.Jobs, [&](const Job &J) { return IsInside(J.Directory); });
  return IsApart ? Folder.str() : "";
}

static std::string findSourceFolder(ArrayRef<Job> Jobs) {
  llvm::StringMap<size_t> Counts;
  StringRef Deepest;
  for (const Job &J : Jobs)
    for (StringRef Folder = path::parent_path(J.File); !Folder.empty();
         Folder = path::parent_path(Folder))
      if (4 * ++Counts[Folder] > 3 * Jobs.size() &&
          Folder.size() > Deepest.size())
        Deepest = Folder;
  return Deepest.empty() ? "" : realPath(Deepest, "/");
}

/// The least hash of a file's name, which seldom changes as files come and go,
/// and not at all with the path of the checkout.
static uint64_t identify(ArrayRef<Job> Jobs, StringRef Root) {
  uint64_t Least = UINT64_MAX;
  for (const Job &J : Jobs)
    Least = std::min(Least, stableHash(relativeTo(J.File, Root)));
  return Least;
}

static void markObjCProject(llvm::MutableArrayRef<Job> Jobs) {
  ptrdiff_t Lead = 0;
  for (const Job &J : Jobs)
    if (J.IsBare && !isHeader(J.File))
      Lead += types::isObjC(typeOf(J.File)) ? 1 : -1;
  for (Job &J : Jobs)
    J.IsAmongObjC = J.IsBare && Lead > 0;
  if (Jobs.size() == 1)
    Jobs.front().IsAlone = Jobs.front().IsBare;
}

Expected<JobList> JobFinder::find(bool WholeDatabase) {
  // Another target may use a record of the chosen ones.
  if (WholeDatabase)
    Given.Xcode.Targets.clear();
  if (Error Failure = loadDatabase())
    return Failure;
  if (Known && WholeDatabase)
    Result.BuildFolder = findBuildFolder(*Known);
  if (Known && (Given.Paths.empty() || WholeDatabase)) {
    Result.Jobs = Known->Jobs;
    if (Known->Flags)
      addFolder(path::parent_path(Known->Path));
  }
  for (const std::string &Written : Given.Paths)
    addInput(realPath(Written, Given.WorkingFolder));
  if (Known)
    llvm::append_range(Result.Jobs, inferJobs(*Known, ToInfer));
  if (Result.Jobs.empty() && Result.Problems.empty())
    return createStringError(
        "found no C, Objective-C or C++ file in " +
        (Given.Paths.empty() ? Result.DatabasePath
                             : llvm::join(Given.Paths, ", ")) +
        (Config.Exclude.empty() ? "" : " that 'exclude' leaves"));

  markObjCProject(Result.Jobs);
  Result.SourceFolder = findSourceFolder(
      Known && !Known->Jobs.empty() ? Known->Jobs : Result.Jobs);
  Result.Identity = Known && !Known->Jobs.empty()
                        ? identify(Known->Jobs, Config.Root)
                        : stableHash(path::filename(Config.Root).str());
  Result.IsWholeDatabase =
      Known &&
      (WholeDatabase || (Given.Paths.empty() && Config.Exclude.empty() &&
                         Given.Xcode.Targets.empty()));

  // An excluded file may still hold an initializer that `fix` must mend.
  if (!WholeDatabase)
    llvm::erase_if(Result.Jobs, [&](const Job &J) {
      return !Config.Exclude.empty() &&
             Config.Exclude.matchesPath(
                 relativeTo(realPath(J.File, J.Directory), Config.Root));
    });
  const std::vector<Job> Alone = Known ? std::vector<Job>() : Result.Jobs;
  addImports(Result.Jobs, Known ? Known->Jobs : Alone);
  llvm::sort(Result.Jobs, [](const Job &A, const Job &B) {
    return std::tie(A.File, A) < std::tie(B.File, B);
  });
  Result.Jobs.erase(llvm::unique(Result.Jobs), Result.Jobs.end());
  return std::move(Result);
}

Expected<JobList> findJobs(const Inputs &Given, const Settings &Config,
                           bool WholeDatabase) {
  return JobFinder(Given, Config).find(WholeDatabase);
}

} // namespace padlint
