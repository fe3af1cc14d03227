// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/WorkspaceView.h"
#include "config/Editable.h"
#include "lint/ReadNotes.h"
#include "toolchain/FileTypes.h"
#include "llvm/Support/Regex.h"

namespace padlint {

WorkspaceView::WorkspaceView(Workspace &Project)
    : Project(Project), Current(Project.current()),
      Text(Project.configurations().textOf(Current)), Copies(Current.Source) {
  for (const Mention &Name : Current.Source.Mentions)
    MentionsByType.emplace(Name.Type, &Name);
}

bool WorkspaceView::wants(const Record &R) const {
  return Project.isWanted(RecordKey(R.Where.File, R.writtenName()));
}

bool WorkspaceView::isEditable(const std::string &File) {
  const auto [Known, IsNew] = Editable.try_emplace(File);
  // An enumeration in a header is as public as a record there would be.
  Record Neighbour;
  Neighbour.Where.File = File;
  Neighbour.TargetId = Current.Source.Targets.begin()->first;
  if (IsNew)
    Known->second = !whyNotEditable(
        Neighbour,
        readOrigin(File, Text.read(File).value_or(""), Project.vendors()),
        Current.Source, Project.settings());
  return Known->second;
}

Dialects WorkspaceView::dialectsOf(const std::string &File) {
  const auto [Known, IsNew] = Readers.try_emplace(File);
  Dialects &Found = Known->second;
  if (!IsNew)
    return Found;
  // A file that tests for its language or standard expects to meet an older
  // one.
  const StringRef Code = Text.read(File).value_or("");
  Found.C = Found.CXX = Code.contains("__cplusplus");
  Found.C89 = Code.contains("__STDC_VERSION__");
  Found.SpellsBool = Code.contains("<stdbool.h>");
  for (const std::string &User : Project.configurations().usersOf(File)) {
    const bool IsC = User.ends_with(".c");
    Found.C |= IsC;
    Found.CXX |= !IsC && !isHeader(User) && !User.ends_with(".m");
  }
  return Found;
}

std::optional<Location> WorkspaceView::findUnparsed(const std::string &Name,
                                                    const std::string &Home) {
  if (isHeader(Home) && !Project.request().SeeksOmittedFiles)
    return Location{"another file"};
  for (const std::string &File : Project.configurations().usersOf(Home))
    for (const UnparsedText::Occurrence &Word : Text.indexOf(File).lookup(Name))
      return Text.locate(Word.Cause.File, Word.Cause.Position);
  if (Text.isPartial())
    return Location{"another file"};
  return std::nullopt;
}

std::optional<Location> WorkspaceView::findUnparsed(const EnumTraits &Enum) {
  const std::string &Home = Enum.Where.File;
  // An omitted file may have its own copy of these, in place of Home.
  std::set<std::string> Names = Enum.Names;
  Names.insert(Enum.Name);
  for (const std::string &Name : Names) {
    if (std::optional<Location> Use =
            Name.empty() ? std::nullopt : findUnparsed(Name, Home))
      return Use;
    const StringRef File = Project.configurations().findOmittedConstant(Name);
    if (!File.empty() && (isHeader(File) || !Text.wasParsed(File)))
      return Location{File.str()};
  }
  for (const Mention *Name : llvm::make_second_range(
           llvm::make_range(MentionsByType.equal_range(Enum.Key)))) {
    if (!Name->isLocal()) {
      if (std::optional<Location> Use =
              findUnparsed(Name->Name, Name->File.empty() ? Home : Name->File))
        return Use;
      continue;
    }
    for (const UnparsedText::Occurrence &Word :
         Text.indexOf(Name->File).lookup(Name->Name))
      if (Name->Begin <= Word.Position && Word.Position <= Name->End)
        return Text.locate(Word.Cause.File, Word.Cause.Position);
  }
  return std::nullopt;
}

std::string WorkspaceView::caveatOf(const std::string &File) const {
  if (!Project.request().SeeksOmittedFiles && isHeader(File))
    return "the header's users must agree, which 'padlint advise' checks";
  if (Error Failure = Project.reach().checkUsers(File, Current))
    return "not all of its users were parsed, as " +
           takeCause(std::move(Failure)).Where.File + " shows";
  return whyUsedElsewhere(File, Project.hasMain())
             ? File + " may have users outside the project"
             : "";
}

std::string WorkspaceView::caveatOf(const Record &R) const {
  if (std::string Caveat = caveatOf(R.Where.File); !Caveat.empty())
    return Caveat;
  if (const auto Same = Copies.of(R); !Same.empty())
    return Same.front()->Where.File +
           " defines it too, and may share its objects";
  if (const auto Fill = Current.Patterned.find(R.Site);
      Fill != Current.Patterned.end())
    return formatv("'{0}' is filled with bytes that may not be zero, at {1}",
                   R.Name, spellLine(Fill->second));
  const ArrayRef<Assumption> Made = Current.assumptionsOf(R.Site);
  return Made.empty() ? ""
                      : formatv("a use of '{0}' is not understood, at {1}",
                                R.Name, spellLine(Made.front().Place.Where))
                            .str();
}

} // namespace padlint
