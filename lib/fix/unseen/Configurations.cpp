// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/Configurations.h"
#include "fix/unseen/Switches.h"
#include "lex/Words.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

namespace padlint {

/// The assembly files of the database, and those that lie beside its sources.
static std::set<std::string> findAssemblyFiles(const JobList &Sources) {
  namespace fs = llvm::sys::fs;
  std::set<std::string> Found(Sources.Assembly.begin(), Sources.Assembly.end());
  std::set<StringRef> Folders;
  for (const Job &J : Sources.Jobs)
    Folders.insert(llvm::sys::path::parent_path(J.File));
  std::error_code Failure;
  for (const StringRef Folder : Folders)
    for (fs::directory_iterator It(Folder, Failure), End; It != End;
         It.increment(Failure))
      // A compiler's own output is named for its source.
      if (isAssembly(It->path()) &&
          !fs::exists(It->path().substr(0, It->path().rfind('.')) + ".c"))
        Found.insert(It->path());
  return Found;
}

Configurations::Configurations(const JobList &Sources, const Settings &Config,
                               Analyser &Project)
    : Sources(Sources), Config(Config), Project(Project),
      Known(Config.Functions) {
  for (const std::string &File : findAssemblyFiles(Sources))
    if (const auto Buffer = llvm::MemoryBuffer::getFile(File))
      addWords((*Buffer)->getBuffer(), AssemblyWords);
}

void Configurations::findOmittedFiles(const Snapshot &Current,
                                      const std::set<std::string> &Read,
                                      const SiteSet &Wanted) {
  // Without a database, the user says which files there are.
  if (Sources.DatabasePath.empty() || Wanted.empty())
    return;
  std::set<std::string> Headers;
  for (const Record &R : llvm::make_second_range(Current.Source.Records))
    if (Wanted.contains(R.Site))
      Headers.insert(R.Where.File);
  std::ranges::set_difference(includes().findUsers(std::move(Headers)), Read,
                              std::back_inserter(Omitted));
  SourceFiles Files(Current.Text);
  for (const std::string &File : Omitted)
    Files.read(absoluteFrom(File, Config.Root));
  Inputs = Files.takeProbes();
}

std::vector<Suspicion> Configurations::search(const Snapshot &Current,
                                              SourceFiles &Files) const {
  std::vector<Suspicion> Found = findSuspicions(Current.Source, Omitted, Known,
                                                Files.readerFrom(Config.Root));
  if (!Includes || Sources.DatabasePath.empty())
    return Found;

  // A name may be any record's, but a source file can mean only those that it
  // includes.
  std::map<SiteId, StringRef> Homes;
  for (const Record &R : llvm::make_second_range(Current.Source.Records))
    Homes[R.Site] = R.Where.File;
  std::set<std::string> Units;
  for (const Suspicion &Each : Found)
    if (!isHeader(Each.Found.Where.File))
      Units.insert(Each.Found.Where.File);
  const std::map<std::string, Job> Readers = Project.findReaders(Units);
  std::set<std::string> Visible;
  StringRef Last;
  for (Suspicion &Each : Found) {
    const std::string &File = Each.Found.Where.File;
    if (!Units.contains(File))
      continue;
    if (std::exchange(Last, File) != File) {
      Visible = Readers.contains(File) ? Project.filesReadBy(Readers.at(File))
                                       : std::set<std::string>();
      Visible.insert(File);
      Visible = Includes->findIncluded(std::move(Visible));
    }
    std::erase_if(Each.Sites, [&](SiteId Site) {
      return !Homes[Site].starts_with('/') &&
             !Visible.contains(Homes[Site].str());
    });
  }
  return Found;
}

/// The flags that may bring \p Found into sight.
static std::vector<std::string>
findFlags(const Suspicion &Found, StringRef Text, const Program &Source) {
  const std::string &File = Found.Found.Where.File;
  const auto First = Source.Readings.lower_bound({File, {}});
  std::vector<std::string> Flags =
      findSwitches(Text, Found.Position, [&](unsigned Position) {
        return llvm::none_of(First->Unseen, [&](const UnseenRange &Range) {
          return Range.Is == UnseenRange::Branch && Range.Begin <= Position &&
                 Position < Range.End;
        });
      });
  if (Found.Found.Why.Details.front().Is == Code::InDroppedArgument)
    Flags.emplace_back("-UNDEBUG");
  return Flags;
}

std::vector<Job> Configurations::proposeJobs(const Snapshot &Current,
                                             ArrayRef<Suspicion> Suspicions,
                                             SourceFiles &Files) const {
  std::set<std::string> Parsed;
  std::set<std::string> Unparsed;
  for (const Suspicion &Each : Suspicions) {
    const std::string &File = Each.Found.Where.File;
    if (Each.Found.Why.Details.front().Is == Code::InOmittedFile)
      Unparsed.insert(absoluteFrom(File, Config.Root));
    else
      Parsed.insert(File);
  }
  std::vector<Job> Jobs =
      inferJobs({"", Sources.Jobs, std::nullopt},
                std::vector(Unparsed.begin(), Unparsed.end()));
  const std::map<std::string, Job> Readers =
      Project.findReaders(std::move(Parsed));
  // Text with no directive between is in the same branches.
  std::pair<StringRef, unsigned> Last;
  for (const Suspicion &Each : Suspicions) {
    const std::string &File = Each.Found.Where.File;
    const auto Reader = Readers.find(File);
    if (Reader == Readers.end())
      continue;
    const StringRef Text =
        Files.read(absoluteFrom(File, Config.Root)).value_or("");
    const auto [LastFile, LastPosition] =
        std::exchange(Last, {File, Each.Position});
    if (LastFile == File && LastPosition <= Each.Position &&
        !Text.slice(LastPosition, Each.Position).contains('#') &&
        Each.Found.Why.Details.front().Is == Code::InBranch)
      continue;
    const std::vector<std::string> Flags =
        findFlags(Each, Text, Current.Source);
    if (Flags.empty())
      continue;
    Job &Variant = Jobs.emplace_back(Reader->second);
    Variant.IsFallback = false;
    Variant.Arguments.insert(llvm::find(Variant.Arguments, "--"), Flags.begin(),
                             Flags.end());
  }
  return Jobs;
}

Expected<bool> Configurations::widen(const Snapshot &Current,
                                     const SiteSet &Wanted) {
  // An omitted file, a branch in it, and an assertion in that take one each.
  constexpr unsigned MostRounds = 3;
  if (Wanted.empty() || Rounds++ == MostRounds)
    return false;
  SourceFiles Files(Current.Text);
  std::vector<Suspicion> Suspicions = search(Current, Files);
  std::erase_if(Suspicions, [&](const Suspicion &Each) {
    return llvm::set_intersection(Each.Sites, Wanted).empty();
  });

  // The other configurations may cost about as much as the database's own.
  const size_t MostJobs = std::max<size_t>(64, Sources.Jobs.size());
  const auto Weak =
      std::ranges::stable_partition(Suspicions, [](const Suspicion &Each) {
        return Each.Is != Suspicion::Faint;
      });
  std::vector<Job> Jobs =
      proposeJobs(Current, ArrayRef(Suspicions).drop_back(Weak.size()), Files);
  llvm::append_range(
      Jobs,
      proposeJobs(Current, ArrayRef(Suspicions).take_back(Weak.size()), Files));
  std::erase_if(Jobs, [&](const Job &J) {
    return Tried.size() == MostJobs || !Tried.insert(J).second;
  });
  Expected<size_t> Adopted = Project.adopt(Jobs, Current.Text);
  if (!Adopted)
    return Adopted.takeError();
  return *Adopted != 0;
}

std::set<OrderFact> Configurations::review(Snapshot &Current) const {
  llvm::set_union(Current.Source.AssemblyWords, AssemblyWords);
  SourceFiles Files(Current.Text);
  return freezeSuspects(search(Current, Files));
}

} // namespace padlint
