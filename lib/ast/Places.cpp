// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Places.h"
#include "model/Encoding.h"
#include "model/Text.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace padlint {

SiteId Places::siteOf(const ObjCInterfaceDecl &Definition) {
  return stableHash(locate(Definition.getLocation()),
                    Definition.getName().str());
}

const RecordDecl &writtenDefinition(const RecordDecl &Record) {
  const RecordDecl *Written = &Record;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    if (const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern())
      Written = Pattern;
  return Written->getDefinition() ? *Written->getDefinition() : *Written;
}

std::string Places::nameOf(FileEntryRef Entry) const {
  const FileManager &Files = Sources.getFileManager();
  SmallString<256> Path(Entry.getName());
  Files.makeAbsolutePath(Path);
  SmallString<256> Real;
  if (Files.getVirtualFileSystem().getRealPath(Path, Real)) {
    Real = Path;
    llvm::sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return isUnder(Real, BuiltinFolder) ? "" : relativeTo(Real, Root);
}

const std::string &Places::nameOf(FileID File) {
  const auto [Known, IsNew] = Names.try_emplace(File);
  if (const OptionalFileEntryRef Entry =
          IsNew ? Sources.getFileEntryRefForID(File) : std::nullopt)
    Known->second = nameOf(*Entry);
  return Known->second;
}

Location Places::locate(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
  Location Result{nameOf(File), Sources.getLineNumber(File, Offset),
                  Sources.getColumnNumber(File, Offset)};
  if (Result.Line == 1 &&
      Sources.getBufferData(File).starts_with(ByteOrderMark))
    Result.Column -= ByteOrderMark.size();
  return Result;
}

std::vector<Location> Places::locateInMacros(SourceLocation Loc) {
  std::vector<Location> Levels;
  for (; Loc.isMacroID();
       Loc = Sources.getImmediateExpansionRange(Loc).getBegin())
    if (Location Written = locate(Sources.getSpellingLoc(Loc));
        !Written.File.empty())
      Levels.push_back(std::move(Written));
  return Levels;
}

unsigned Places::lineOf(SourceLocation Loc) const {
  return Sources.getExpansionLineNumber(Loc);
}

std::optional<unsigned> Places::positionIn(FileID File,
                                           SourceLocation Loc) const {
  while (Loc.isValid()) {
    const auto [Holder, Offset] = Sources.getDecomposedExpansionLoc(Loc);
    if (Holder == File)
      return Offset;
    Loc = Sources.getIncludeLoc(Holder);
  }
  return std::nullopt;
}

Authorship Places::authorOf(SourceLocation Loc) {
  if (Loc.isInvalid() ||
      nameOf(Sources.getFileID(Sources.getExpansionLoc(Loc))).empty())
    return Authorship::Compiler;
  if (Sources.isInSystemHeader(Loc))
    return Authorship::System;
  return Loc.isMacroID() ? Authorship::Macro : Authorship::User;
}

SiteId Places::siteOf(const RecordDecl &Definition) {
  const RecordDecl &Written = writtenDefinition(Definition);
  const Location Where = locate(Written.getLocation());
  const SourceLocation Brace = Written.getBraceRange().getBegin();
  if (!Brace.isMacroID())
    return stableHash(Where);
  // One use of a macro can define several records.
  return stableHash(Where, Written.getName().str(),
                    Sources.getDecomposedSpellingLoc(Brace).second);
}

} // namespace padlint
