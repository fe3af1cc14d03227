// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Configurations.h"
#include "lex/Words.h"
#include "model/Text.h"
#include "toolchain/FileTypes.h"
#include "workspace/Outline.h"
#include "workspace/Switches.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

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

/// Those of \p Files that could touch a record. A script can only if its
/// language has been given a foreign function interface somewhere in the
/// project.
static std::vector<std::string> keepNativeUsers(std::vector<std::string> Files,
                                                StringRef Root) {
  using llvm::sys::path::extension;
  const llvm::Regex Interface(
      "ctypes|cppyy|fiddle|(^|[^a-z])(c|ko|lua)?ffi([^a-z]|$)|dlopen",
      llvm::Regex::IgnoreCase);
  llvm::StringSet<> Confined{".js", ".lua", ".php", ".py", ".rb", ".ts"};
  for (const std::string &File : Files)
    if (Confined.contains(extension(File)))
      if (const auto Text =
              llvm::MemoryBuffer::getFile(absoluteFrom(File, Root));
          !Text || Interface.match((*Text)->getBuffer()))
        Confined.erase(extension(File));
  std::erase_if(Files, [&](StringRef File) {
    return Confined.contains(extension(File));
  });
  return Files;
}

Configurations::Configurations(const JobList &Sources, const Settings &Config,
                               Analyser &Project, bool SeeksOmittedFiles)
    : Sources(Sources), Config(Config), Project(Project),
      SeeksOmittedFiles(SeeksOmittedFiles) {
  for (const std::string &File : findAssemblyFiles(Sources))
    if (const auto Buffer = llvm::MemoryBuffer::getFile(File))
      addWords((*Buffer)->getBuffer(), AssemblyWords);
}

const IncludeIndex &Configurations::includes() {
  if (Includes)
    return *Includes;
  SourceTree Tree = listSources(Sources, Config.Root);
  // The words of a kernel's other drivers would not fit in memory.
  constexpr uint64_t MostBytes = 256 << 20;
  IsTooLarge = Tree.ByteCount > MostBytes;
  if (IsTooLarge)
    std::erase_if(Tree.Files, [Read = Project.filesRead()](const auto &File) {
      return !Read.contains(File);
    });
  return Includes.emplace(std::move(Tree.Files), Config.Root);
}

/// A file can use a record without including its header, if it defines one of
/// \p Tags itself, or if a macro names what it includes.
void Configurations::outlineOmittedFiles(const llvm::StringSet<> &Tags) {
  const std::set<std::string> Read = Project.filesRead();
  for (const std::string &File : includes().files()) {
    if (Read.contains(File))
      continue;
    Namesakes.try_emplace(llvm::sys::path::filename(File), File);
    const auto Text =
        llvm::MemoryBuffer::getFile(absoluteFrom(File, Config.Root));
    const Outline Found = outline(Text ? (*Text)->getBuffer() : "",
                                  [](unsigned) { return true; });
    llvm::set_union(OmittedFunctions, Found.Functions);
    for (const StringRef Name : Found.Constants.keys())
      OmittedConstants.try_emplace(Name, File);
    if (Found.HasComputedInclude ||
        llvm::any_of(Found.Records.keys(),
                     [&](StringRef Tag) { return Tags.contains(Tag); }))
      Unbounded.insert(File);
  }
}

void Configurations::findOmittedFiles(const Snapshot &Current,
                                      const SiteSet &Wanted) {
  // Without a database, the user says which files there are.
  if (!SeeksOmittedFiles || Sources.DatabasePath.empty() || Wanted.empty())
    return;
  // A record's bytes are also those of each record that holds it.
  const Shapes Types(Current.Source);
  std::set<std::string> Homes;
  llvm::StringSet<> Tags;
  for (const Shape *Holder : Types.all())
    if (Holder->isOwn() &&
        llvm::any_of(Types.within(*Holder), [&](const Shape *Part) {
          return Wanted.contains(Part->Site);
        })) {
      Homes.insert(Holder->Where.File);
      Tags.insert(Holder->Name);
    }
  outlineOmittedFiles(Tags);
  // What those files include in a branch that is not taken may name it too.
  Homes.insert(Unbounded.begin(), Unbounded.end());
  std::ranges::set_difference(
      includes().findIncluded(includes().findUsers(std::move(Homes))),
      Project.filesRead(), std::back_inserter(Omitted));
  SourceFiles Files(Current.Text);
  for (const std::string &File : Omitted)
    Files.read(absoluteFrom(File, Config.Root));
  Inputs = Files.takeProbes();
  llvm::append_range(
      Omitted, keepNativeUsers(includes().foreignFiles().vec(), Config.Root));
}

UnparsedText &Configurations::textOf(const Snapshot &Current) {
  if (SeeksOmittedFiles && !Sources.DatabasePath.empty())
    includes();
  std::optional<UnparsedText> &Text = Current.Unparsed;
  if (!Text) {
    auto Read = [this, Files = llvm::makeIntrusiveRefCnt<SourceFiles>(
                           Current.Text)](StringRef File) {
      return Files->read(absoluteFrom(File, Config.Root));
    };
    Text.emplace(Current.Source, Read,
                 std::bind_front(&Configurations::sees, this));
    Text->addOmittedFunctions(OmittedFunctions);
  }
  if (IsTooLarge)
    Text->notePartial();
  return *Text;
}

const Job *Configurations::readerOf(StringRef File) {
  if (Readers.empty())
    Readers = Project.findReaders();
  return Readers.lookup(File);
}

bool Configurations::sees(StringRef File, StringRef Home) {
  // A header may rely on whatever its users have included before it.
  if (File == Home || !Includes || (isHeader(File) && isHeader(Home)))
    return true;
  if (isHeader(File))
    std::swap(File, Home);
  const auto [Known, IsNew] = Included.try_emplace(File);
  if (IsNew) {
    std::set<std::string> Read{File.str()};
    if (const Job *Reader = readerOf(File))
      Read.merge(Project.filesReadBy(*Reader));
    Known->second.Listed = Includes->markIncluded(Read);
    Known->second.Read = std::move(Read);
  }
  if (const std::optional<unsigned> Number = Includes->numberOf(Home))
    return Known->second.Listed.test(*Number);
  // The index knows nothing of the files outside the root.
  return Known->second.Read.contains(Home.str()) || Home.starts_with('/');
}

/// Where unparsed text may use the text of \p List, or stand in for it.
std::optional<UnparsedPlace> Configurations::findSharer(const OrderedList &List,
                                                        UnparsedText &Text) {
  // Another search path may put a file of the same name in place of this one,
  // as it does each board's header in firmware.
  if (const auto Other = Namesakes.find(llvm::sys::path::filename(List.File));
      Other != Namesakes.end() && isHeader(List.File))
    return UnparsedPlace{Other->second, 0, Code::InOmittedFile};
  if (const StringRef Other = findOmittedConstant(List.SharedAs);
      !Other.empty() && isHeader(Other) && isHeader(List.File))
    return UnparsedPlace{Other, 0, Code::InOmittedFile};
  if (!List.SharedAs.empty())
    for (const std::string &File : usersOf(List.File))
      for (const UnparsedText::Occurrence &Word :
           Text.indexOf(File).lookup(List.SharedAs))
        return Word.Cause;
  return std::nullopt;
}

std::vector<UnparsedUse> Configurations::search(const Snapshot &Current) {
  UnparsedText &Text = textOf(Current);
  std::vector<UnparsedUse> Uses = findUnparsedUses(
      Current.Source, Text, Omitted, [&](StringRef File, StringRef Home) {
        return Unbounded.contains(File) || sees(File, Home);
      });
  std::set<std::tuple<SiteId, StringRef, StringRef>> Seen;
  std::multimap<SiteId, UnparsedPlace> Sharers;
  for (const OrderedList &List : Current.Source.Lists)
    if (List.isPositional() &&
        Seen.emplace(List.Site, List.File, List.SharedAs).second)
      if (const std::optional<UnparsedPlace> Place = findSharer(List, Text))
        Sharers.emplace(List.Site, *Place);
  for (const Shape &Record : llvm::make_second_range(Current.Source.Shapes))
    for (const auto &[Site, Place] :
         llvm::make_range(Sharers.equal_range(Record.Site)))
      Uses.push_back({&Record, Place});
  return Uses;
}

static Job withFlags(Job Variant, ArrayRef<std::string> Flags) {
  Variant.IsFallback = false;
  Variant.Arguments.insert(llvm::find(Variant.Arguments, "--"), Flags.begin(),
                           Flags.end());
  return Variant;
}

std::vector<Job>
Configurations::proposeJobs(const std::set<UnparsedPlace> &Places,
                            const UnparsedText &Text) {
  std::set<std::string> Unparsed;
  for (const UnparsedPlace &Place : Places)
    if (Place.Why == Code::InOmittedFile)
      Unparsed.insert(absoluteFrom(Place.File, Config.Root));
  std::vector<Job> Jobs =
      inferJobs({"", Sources.Jobs, std::nullopt},
                std::vector(Unparsed.begin(), Unparsed.end()));

  for (const auto &[File, Position, Why] : Places) {
    const Job *Reader = readerOf(File);
    if (!Reader || Why == Code::InOmittedFile || Why == Code::InOtherLanguage)
      continue;
    std::vector<std::string> Flags = findSwitches(
        Text.read(File).value_or(""), Position, [&, Name = File](unsigned At) {
          const UnseenRange *Range = Text.findRange(Name, At);
          return !Range || Range->Is != UnseenRange::Branch;
        });
    if (Why == Code::InDroppedArgument)
      Flags.emplace_back("-UNDEBUG");
    if (Flags.empty())
      continue;
    Jobs.push_back(withFlags(*Reader, Flags));
    Switched[*Reader].insert(Flags.begin(), Flags.end());
  }
  // One branch may give a type to the code in another.
  for (const auto &[Reader, Flags] : Switched)
    Jobs.push_back(withFlags(Reader, std::vector(Flags.begin(), Flags.end())));
  return Jobs;
}

/// In a large project, they may cost about as much as the database's own.
size_t Configurations::mostJobs() const {
  return std::max<size_t>(1000, Sources.Jobs.size());
}

std::optional<std::string> Configurations::describeLimit() const {
  if (Tried.size() < mostJobs())
    return std::nullopt;
  return "stopped at the limit of " + grouped(mostJobs()) +
         " omitted files and inactive branches; name fewer records to have "
         "the others parsed";
}

Expected<bool> Configurations::widen(const Snapshot &Current,
                                     const SiteSet &Wanted) {
  // An omitted file, a branch in it, and an assertion in that take one each.
  constexpr unsigned MostRounds = 3;
  if (Wanted.empty() || Rounds++ == MostRounds)
    return false;
  const Shapes Types(Current.Source);
  std::set<UnparsedPlace> Places;
  for (const auto &[Record, Place] : search(Current))
    if (llvm::any_of(Types.within(*Record), [&](const Shape *Part) {
          return Wanted.contains(Part->Site);
        }))
      Places.insert(Place);
  // No further parse could then prove a record.
  if (textOf(Current).isPartial())
    return false;

  std::vector<Job> Jobs = proposeJobs(Places, textOf(Current));
  for (Job &J : Jobs)
    J.IsOptional = true;
  std::erase_if(Jobs, [&](const Job &J) {
    return Tried.size() == mostJobs() || !Tried.insert(J).second;
  });
  Expected<size_t> Adopted = Project.adopt(Jobs, Current.Text);
  Readers.clear();
  if (!Adopted)
    return Adopted.takeError();
  return *Adopted != 0;
}

Verdicts Configurations::review(Snapshot &Current, bool HasMain) {
  llvm::set_union(Current.Source.AssemblyWords, AssemblyWords);
  // This comes first, since it may find that the tree is too large.
  const std::vector<UnparsedUse> Uses = search(Current);
  return prove(Current.Source, Config, HasMain, textOf(Current), Uses);
}

const std::set<std::string> &Configurations::usersOf(const std::string &File) {
  const auto [Known, IsNew] = Users.try_emplace(File, std::set{File});
  if (IsNew && isHeader(File) && SeeksOmittedFiles)
    Known->second = includes().findUsers({File});
  return Known->second;
}

} // namespace padlint
