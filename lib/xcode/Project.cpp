// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "xcode/Project.h"

#include "config/Spelling.h"
#include "model/Reason.h"
#include "model/Text.h"
#include "xcode/CompileFlags.h"
#include "xcode/Discovery.h"
#include "xcode/PropertyList.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace json = llvm::json;
namespace path = llvm::sys::path;

static StringRef textAt(const json::Object &From, StringRef Key) {
  return From.getString(Key).value_or("");
}

/// The strings of the array at \p Key, or the one string there.
static SmallVector<StringRef> textsAt(const json::Object &From, StringRef Key) {
  SmallVector<StringRef> Texts;
  if (const json::Array *Elements = From.getArray(Key))
    for (const json::Value &Each : *Elements)
      Texts.push_back(Each.getAsString().value_or(""));
  else if (From.getString(Key))
    Texts.push_back(textAt(From, Key));
  return Texts;
}

static const json::Object &dictionaryAt(const json::Object &From,
                                        StringRef Key) {
  static const json::Object None;
  const json::Object *Found = From.getObject(Key);
  return Found ? *Found : None;
}

static bool isCompiledByClang(StringRef File) {
  return llvm::is_contained(
      {".c", ".m", ".mm", ".cc", ".cp", ".cpp", ".cxx", ".c++"},
      path::extension(File));
}

/// Gives the error of a parser its file.
static Error damagedFile(Error Failure, StringRef Path, StringRef Root) {
  const auto [Why, Where] = takeCause(std::move(Failure));
  if (!Where.Line)
    return fail(Why);
  return createStringError(formatv("{0}:{1}: Xcode's file is damaged: {2}",
                                   relativeTo(Path, Root), Where.Line,
                                   Why.Names.front()));
}

namespace {

/// What all the projects of a run have given.
struct Gathered {
  std::vector<Job> Jobs;
  std::set<std::string> AllTargets;
  std::set<std::string> Targets;
  std::set<std::string> AllConfigurations;
  std::set<std::string> Configurations;
  std::set<std::string> MissingFiles;
};

class ProjectReader {
public:
  ProjectReader(const json::Object &Top, StringRef Bundle,
                const XcodeChoice &Choice, StringRef Root, Gathered &Into);
  Error read();

private:
  const json::Object &object(StringRef Id) const {
    return dictionaryAt(Objects, Id);
  }
  void placeFiles(StringRef Id, const std::string &Parent, unsigned Depth);
  const json::Object &chooseConfiguration(const json::Object &Owner) const;
  Error addConfigFile(const std::string &Written, BuildSettings &Values,
                      std::set<std::string> &Open);
  Error addSettings(const json::Object &Owner, BuildSettings &Values);
  void addJob(const std::string &File, StringRef FileType, StringRef OwnFlags,
              ArrayRef<StringRef> Filters, TargetFlags &Flags);
  void addListedFiles(const json::Object &Target, TargetFlags &Flags);
  void addSynchronizedFolder(StringRef Id, StringRef TargetId,
                             TargetFlags &Flags);

  const json::Object &Objects;
  const json::Object &Project;
  StringRef Bundle;
  std::string Folder;
  const XcodeChoice &Choice;
  StringRef Root;
  Gathered &Into;
  /// Of the files and groups that lie in the checkout, by their identifiers.
  std::map<StringRef, std::string> Paths;
};

} // namespace

ProjectReader::ProjectReader(const json::Object &Top, StringRef Bundle,
                             const XcodeChoice &Choice, StringRef Root,
                             Gathered &Into)
    : Objects(dictionaryAt(Top, "objects")),
      Project(object(textAt(Top, "rootObject"))), Bundle(Bundle),
      Folder(absoluteFrom(textAt(Project, "projectDirPath"),
                          path::parent_path(Bundle))),
      Choice(Choice), Root(Root), Into(Into) {}

void ProjectReader::placeFiles(StringRef Id, const std::string &Parent,
                               unsigned Depth) {
  constexpr unsigned MostDepth = 200;
  const json::Object &Item = object(Id);
  const StringRef Tree = textAt(Item, "sourceTree");
  const bool IsInGroup = Tree == "<group>" || Tree.empty();
  // The other trees are in an SDK or in the products of a build.
  if (Depth > MostDepth ||
      (!IsInGroup && Tree != "SOURCE_ROOT" && Tree != "<absolute>"))
    return;
  const auto [Placed, IsNew] = Paths.try_emplace(
      Id, absoluteFrom(textAt(Item, "path"), IsInGroup ? Parent : Folder));
  if (IsNew)
    for (const StringRef Child : textsAt(Item, "children"))
      placeFiles(Child, Placed->second, Depth + 1);
}

const json::Object &
ProjectReader::chooseConfiguration(const json::Object &Owner) const {
  const json::Object &List = object(textAt(Owner, "buildConfigurationList"));
  const SmallVector<StringRef> Ids = textsAt(List, "buildConfigurations");
  for (const StringRef Id : Ids)
    Into.AllConfigurations.insert(textAt(object(Id), "name").str());
  for (const StringRef Wanted :
       {StringRef(Choice.Configuration), StringRef("Release"),
        textAt(List, "defaultConfigurationName")})
    for (const StringRef Id : Ids)
      if (textAt(object(Id), "name") == Wanted)
        return object(Id);
  return object(Ids.empty() ? "" : Ids.front());
}

/// A file that is missing is often that of Pods which are not installed.
Error ProjectReader::addConfigFile(const std::string &Written,
                                   BuildSettings &Values,
                                   std::set<std::string> &Open) {
  const std::string Path = realPath(findIgnoringCase(Written), Folder);
  const auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    Into.MissingFiles.insert(relativeTo(Path, Root));
  if (!Text || !Open.insert(Path).second)
    return Error::success();
  Error Failure = Values.assignAll((*Text)->getBuffer(), [&](StringRef Name) {
    const std::string Beside = absoluteFrom(Name, path::parent_path(Path));
    return addConfigFile(llvm::sys::fs::exists(findIgnoringCase(Beside))
                             ? Beside
                             : absoluteFrom(Name, Folder),
                         Values, Open);
  });
  Open.erase(Path);
  return Failure ? damagedFile(std::move(Failure), Path, Root)
                 : Error::success();
}

Error ProjectReader::addSettings(const json::Object &Owner,
                                 BuildSettings &Values) {
  const json::Object &Configuration = chooseConfiguration(Owner);
  // A file in a synchronized folder has no identifier of its own.
  for (const StringRef Key :
       {"baseConfigurationReference", "baseConfigurationReferenceAnchor"}) {
    const auto Base = Paths.find(textAt(Configuration, Key));
    std::set<std::string> Open;
    if (Base != Paths.end())
      if (Error Failure = addConfigFile(
              absoluteFrom(textAt(Configuration,
                                  "baseConfigurationReferenceRelativePath"),
                           Base->second),
              Values, Open))
        return Failure;
  }
  // In this order, a key with a condition overrides the plain one.
  const json::Object &Own = dictionaryAt(Configuration, "buildSettings");
  std::set<StringRef> Keys;
  for (const auto &Setting : Own)
    Keys.insert(Setting.first);
  for (const StringRef Key : Keys)
    Values.assign(Key, llvm::join(textsAt(Own, Key), " "));
  return Error::success();
}

void ProjectReader::addJob(const std::string &File, StringRef FileType,
                           StringRef OwnFlags, ArrayRef<StringRef> Filters,
                           TargetFlags &Flags) {
  if (!isCompiledByClang(File) || !Flags.builds(File, Filters))
    return;
  if (const std::string Path = realPath(findIgnoringCase(File), Folder);
      llvm::sys::fs::exists(Path))
    Into.Jobs.push_back(
        {Folder, Path, Flags.commandFor(Path, FileType, OwnFlags)});
  else
    Into.MissingFiles.insert(relativeTo(Path, Root));
}

void ProjectReader::addListedFiles(const json::Object &Target,
                                   TargetFlags &Flags) {
  for (const StringRef Phase : textsAt(Target, "buildPhases")) {
    if (textAt(object(Phase), "isa") != "PBXSourcesBuildPhase")
      continue;
    for (const StringRef Id : textsAt(object(Phase), "files")) {
      const json::Object &Built = object(Id);
      const StringRef File = textAt(Built, "fileRef");
      SmallVector<StringRef> Filters = textsAt(Built, "platformFilters");
      Filters.append(textsAt(Built, "platformFilter"));
      // A file that is in no group still has a path.
      placeFiles(File, Folder, 0);
      if (const auto Placed = Paths.find(File); Placed != Paths.end())
        addJob(Placed->second, textAt(object(File), "explicitFileType"),
               textAt(dictionaryAt(Built, "settings"), "COMPILER_FLAGS"),
               Filters, Flags);
    }
  }
}

/// A target has all the files of its own folders but the exceptions, and of
/// other folders only those.
void ProjectReader::addSynchronizedFolder(StringRef Id, StringRef TargetId,
                                          TargetFlags &Flags) {
  const bool IsOwn = llvm::is_contained(
      textsAt(object(TargetId), "fileSystemSynchronizedGroups"), Id);
  const SmallVector<StringRef> Sets = textsAt(object(Id), "exceptions");
  const auto *Found = llvm::find_if(Sets, [&](StringRef Set) {
    return textAt(object(Set), "target") == TargetId;
  });
  if (!IsOwn && Found == Sets.end())
    return;
  const json::Object &Exceptions = object(Found == Sets.end() ? "" : *Found);
  const SmallVector<StringRef> Excepted =
      textsAt(Exceptions, "membershipExceptions");
  const std::string Top = findIgnoringCase(Paths.at(Id));
  for (const std::string &File : listFiles(Top)) {
    const std::string Name = relativeTo(File, Top);
    if (IsOwn != llvm::any_of(Excepted, [&](StringRef Each) {
          return isUnder(Name, Each);
        }))
      addJob(File, textAt(dictionaryAt(object(Id), "explicitFileTypes"), Name),
             textAt(dictionaryAt(Exceptions,
                                 "additionalCompilerFlagsByRelativePath"),
                    Name),
             textsAt(dictionaryAt(Exceptions, "platformFiltersByRelativePath"),
                     Name),
             Flags);
  }
}

Error ProjectReader::read() {
  if (Project.empty())
    return createStringError(
        relativeTo(Bundle, Root) +
        ": Xcode's file is damaged: it has no root object");
  placeFiles(textAt(Project, "mainGroup"), Folder, 0);
  for (const StringRef Id : textsAt(Project, "targets")) {
    const json::Object &Target = object(Id);
    const std::string Name = textAt(Target, "name").str();
    Into.AllTargets.insert(Name);
    if (!Choice.Targets.empty() && !llvm::is_contained(Choice.Targets, Name))
      continue;
    const StringRef Configuration = textAt(chooseConfiguration(Target), "name");
    BuildSettings Values =
        defaultBuildSettings(path::stem(Bundle), Name, Configuration);
    for (const json::Object *Owner : {&Project, &Target})
      if (Error Failure = addSettings(*Owner, Values))
        return Failure;

    TargetFlags Flags(std::move(Values), Folder);
    const size_t Before = Into.Jobs.size();
    addListedFiles(Target, Flags);
    for (const StringRef Item : llvm::make_first_range(Paths))
      if (textAt(object(Item), "isa") == "PBXFileSystemSynchronizedRootGroup")
        addSynchronizedFolder(Item, Id, Flags);
    if (Into.Jobs.size() > Before) {
      Into.Targets.insert(Name);
      Into.Configurations.insert(Configuration.str());
    }
  }
  return Error::success();
}

static Error checkChoice(StringRef What, ArrayRef<std::string> Chosen,
                         const std::set<std::string> &All) {
  for (const std::string &Name : Chosen)
    if (!Name.empty() && !All.contains(Name))
      return createStringError(unknownName(
          What, Name, std::vector<StringRef>(All.begin(), All.end())));
  return Error::success();
}

Expected<XcodeCommands> readXcodeBundles(ArrayRef<std::string> Bundles,
                                         const XcodeChoice &Choice,
                                         StringRef Root) {
  std::set<std::string> Projects;
  std::set<std::string> Names;
  for (const std::string &Bundle : Bundles) {
    Names.insert(relativeTo(Bundle, Root));
    for (const std::string &Project : projectsIn(Bundle))
      Projects.insert(Project);
  }
  Gathered Found;
  for (const std::string &Project : Projects) {
    const std::string Path = Project + "/project.pbxproj";
    const auto Text = llvm::MemoryBuffer::getFile(Path);
    if (!Text)
      return llvm::createFileError(relativeTo(Path, Root), Text.getError());
    Expected<json::Value> Top = parsePropertyList((*Text)->getBuffer());
    if (!Top)
      return damagedFile(Top.takeError(), Path, Root);
    if (Error Failure =
            ProjectReader(*Top->getAsObject(), Project, Choice, Root, Found)
                .read())
      return Failure;
  }
  if (Error Failure =
          checkChoice("Xcode target", Choice.Targets, Found.AllTargets))
    return Failure;
  if (Error Failure = checkChoice("Xcode configuration", Choice.Configuration,
                                  Found.AllConfigurations))
    return Failure;

  XcodeCommands Result{std::move(Found.Jobs), {}};
  Result.Notices.push_back(
      formatv("read {0} in the configuration {1}, with the {2} {3}; "
              "--xcode-configuration and --xcode-target choose others",
              listSome(Names), listSome(Found.Configurations),
              Found.Targets.size() == 1 ? "target" : "targets",
              listSome(Found.Targets)));
  if (!Found.MissingFiles.empty())
    Result.Notices.push_back(
        formatv("{0}the project names files that are not in the checkout: {1}",
                WarningMark, listSome(Found.MissingFiles)));
  return Result;
}

} // namespace padlint
