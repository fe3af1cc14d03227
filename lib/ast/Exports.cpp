// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Exports.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace padlint {

/// Code for Apple's systems and Windows is position-independent wherever it
/// goes.
static bool isForSharedLibrary(const ASTContext &Context) {
  return Context.getLangOpts().PICLevel && !Context.getLangOpts().PIE &&
         Context.getTargetInfo().getTriple().isOSBinFormatELF();
}

static bool isOutOfLineDefinition(const DeclaratorDecl &Symbol) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Symbol))
    return Function->isThisDeclarationADefinition() && !Function->isInlined() &&
           !Function->isTemplateInstantiation();
  const auto &Variable = cast<VarDecl>(Symbol);
  return Variable.isFileVarDecl() && Variable.isThisDeclarationADefinition() &&
         !Variable.isInline();
}

void ExportFinder::visit(const DeclaratorDecl &Symbol) {
  if (Symbol.isFirstDecl() || !isOutOfLineDefinition(Symbol) ||
      Symbol.isTemplated() || !Symbol.isExternallyVisible())
    return;
  const LinkageInfo Linkage = Symbol.getLinkageAndVisibility();
  const bool IsVisible = Linkage.getVisibility() != HiddenVisibility;
  const bool IsMarked = Symbol.hasAttr<DLLExportAttr>() ||
                        (IsVisible && Linkage.isVisibilityExplicit());
  if (!IsMarked && (!IsVisible || !isForSharedLibrary(Symbol.getASTContext())))
    return;
  const SourceManager &Sources = Symbol.getASTContext().getSourceManager();
  auto FileOf = [&](const Decl *D) {
    return Sources.getFileID(Sources.getExpansionLoc(D->getLocation()));
  };
  for (const Decl *Prototype : Symbol.redecls())
    if (FileOf(Prototype) != FileOf(&Symbol) && !Prototype->isImplicit() &&
        !Sources.isInSystemHeader(Prototype->getLocation()))
      if (Export &Known = Exports[FileOf(Prototype)];
          !Known.Prototype || (IsMarked && !Known.IsMarked))
        Known = {cast<DeclaratorDecl>(Prototype), IsMarked};
}

/// The folder above \p Header whose contents a project installs, if there is
/// one.
static StringRef includeFolderOf(StringRef Header) {
  namespace path = llvm::sys::path;
  StringRef Folder = path::parent_path(Header);
  while (!Folder.empty() && path::filename(Folder) != "include")
    Folder = path::parent_path(Folder);
  return Folder;
}

static void addIncluded(FileEntryRef File,
                        ArrayRef<const IncludeGraph *> Includes,
                        FileManager &Files,
                        llvm::SetVector<FileEntryRef> &Into) {
  for (const IncludeGraph *Graph : Includes)
    for (const std::string &Path : Graph->lookup(File.getUniqueID()))
      if (const OptionalFileEntryRef Included = Files.getOptionalFileRef(Path))
        Into.insert(*Included);
}

void ExportFinder::finish(const SourceManager &Sources, Places &Where,
                          ArrayRef<const IncludeGraph *> Includes,
                          Program &Into) const {
  // Beside a published header, one that exports is for the project's own tests.
  const bool Publishes =
      llvm::any_of(llvm::make_first_range(Exports), [&](FileID Header) {
        return !includeFolderOf(Where.nameOf(Header)).empty();
      });
  llvm::SetVector<FileEntryRef> Visible;
  for (const auto &[Header, First] : Exports) {
    const StringRef Folder = includeFolderOf(Where.nameOf(Header));
    if (Publishes && Folder.empty())
      continue;
    PublicHeader Found{Folder.str(),
                       First.IsMarked ? PublicHeader::Marked
                                      : PublicHeader::Unmarked,
                       First.Prototype->getQualifiedNameAsString(),
                       Where.locate(First.Prototype->getLocation())};
    if (Publishes)
      Found.Is = PublicHeader::Published;
    // A project that marks its exports keeps its own headers elsewhere.
    const bool PublishesFolder = Publishes && First.IsMarked;
    if (PublishesFolder)
      Into.PublicHeaders.insert(Found);
    size_t Next = Visible.size();
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Header))
      Visible.insert(*Entry);
    while (Next < Visible.size()) {
      const FileEntryRef File = Visible[Next++];
      addIncluded(File, Includes, Sources.getFileManager(), Visible);
      Found.Path = Where.nameOf(File);
      if (!Found.Path.empty() &&
          (!PublishesFolder || !isUnder(Found.Path, Folder)))
        Into.PublicHeaders.insert(Found);
    }
  }
}

} // namespace padlint
