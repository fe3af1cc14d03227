// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/LibraryGuard.h"
#include "ast/Places.h"
#include "ast/References.h"
#include "ast/Walk.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace padlint {

using FileId = LibraryTrace::FileId;

/// Nothing for the command line and Clang's own definitions.
static std::optional<FileId> fileOf(SourceLocation Where,
                                    const SourceManager &Sources) {
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(
      Sources.getFileID(Sources.getExpansionLoc(Where)));
  return File ? std::optional(File->getUniqueID()) : std::nullopt;
}

namespace {
class Tracer final : public PPCallbacks {
public:
  Tracer(CompilerInstance &Compiler, LibraryTrace &Trace)
      : Compiler(Compiler), Trace(Trace) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef Folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Trace.HeaderNames.insert(Name);
    if (!File)
      return;
    Trace.Folders.insert(Folder);
    SmallString<256> Path(File->getName());
    Compiler.getFileManager().makeAbsolutePath(Path);
    Trace.Files[File->getUniqueID()].Path = Path.str();
    const SourceManager &Sources = Compiler.getSourceManager();
    if (const auto From = fileOf(Hash, Sources);
        From && !Sources.isWrittenInMainFile(Hash))
      Trace.Files[*From].Includes.push_back(File->getUniqueID());
  }
  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Trace.HeaderNames.insert(Name);
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (const auto Definer =
            fileOf(Name.getLocation(), Compiler.getSourceManager()))
      Trace.Definers[Name.getIdentifierInfo()->getName()].push_back(*Definer);
  }
  void EndOfMainFile() override {
    for (const auto &Entry : Compiler.getPreprocessor().getIdentifierTable())
      Trace.Identifiers.insert(Entry.getKey());
  }

private:
  CompilerInstance &Compiler;
  LibraryTrace &Trace;
};

class Guard final : public PPCallbacks {
public:
  Guard(CompilerInstance &Compiler, const LibraryTrace &Trace,
        GuardReport &Found)
      : Compiler(Compiler), Trace(Trace), Found(Found) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File,
                          StringRef Folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    if (SrcMgr::isSystem(Kind) && Trace.Folders.contains(Folder))
      OfPlatform.insert(File->getUniqueID());
    if (!reach(File->getUniqueID(), Hash))
      return;
    Found.ReachedAll = Found.ReachedAt.size() == Trace.Files.size();
    Found.IsSpoilt |= HasSetMacro || !SrcMgr::isSystem(Kind) || isPacking();
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    noteChange(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    noteChange(Name);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    noteUse(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    noteUse(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }

private:
  bool reach(FileId File, SourceLocation Where);
  bool isPacking() const;
  bool isBookkeeping(StringRef Macro, SourceLocation Where) const;
  void noteChange(const Token &Name);
  void noteUse(const Token &Name, const MacroDefinition &Macro);

  CompilerInstance &Compiler;
  const LibraryTrace &Trace;
  GuardReport &Found;
  /// The files from the same folders as the traced ones.
  llvm::DenseSet<FileId> OfPlatform;
  /// A traced file that is reached from now on might have read differently.
  bool HasSetMacro = false;
};
} // namespace

/// Returns whether \p File is traced, and had not been reached.
bool Guard::reach(FileId File, SourceLocation Where) {
  const auto Traced = Trace.Files.find(File);
  if (Traced == Trace.Files.end() ||
      !Found.ReachedAt.try_emplace(File, Where).second)
    return false;
  for (const FileId Included : Traced->second.Includes)
    reach(Included, Where);
  return true;
}

bool Guard::isPacking() const {
  return Compiler.hasSema() && (Compiler.getSema().AlignPackStack.hasValue() ||
                                Compiler.getSema().MSStructPragmaOn);
}

/// Whether a change to \p Macro is only how the system's headers avoid
/// defining a thing twice. That of a feature macro, such as _FILE_OFFSET_BITS,
/// is more.
bool Guard::isBookkeeping(StringRef Macro, SourceLocation Where) const {
  const std::optional<FileId> File = fileOf(Where, Compiler.getSourceManager());
  return File && OfPlatform.contains(*File) &&
         (Trace.Files.contains(*File) || Macro.starts_with("__") ||
          Macro.ends_with("_H") ||
          (!Macro.starts_with("_") && Trace.Definers.contains(Macro)));
}

void Guard::noteChange(const Token &Name) {
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  HasSetMacro |= Trace.Identifiers.contains(Macro) &&
                 !isBookkeeping(Macro, Name.getLocation());
}

void Guard::noteUse(const Token &Name, const MacroDefinition &Macro) {
  const MacroInfo *Definition = Macro.getMacroInfo();
  if (!Definition || !Compiler.getSourceManager().isLoadedSourceLocation(
                         Definition->getDefinitionLoc()))
    return;
  const StringRef Word = Name.getIdentifierInfo()->getName();
  const auto Definers = Trace.Definers.find(Word);
  if (Definers == Trace.Definers.end() ||
      llvm::any_of(Definers->second,
                   [&](FileId File) { return Found.ReachedAt.contains(File); }))
    return;
  // The platform's libraries have one layout, whichever headers come first.
  const std::optional<FileId> User =
      fileOf(Name.getLocation(), Compiler.getSourceManager());
  Found.IsSpoilt |= !User || !OfPlatform.contains(*User);
}

/// The declaration of \p Named as it is written.
static const Decl &patternOf(const NamedDecl &Named) {
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (Function && Function->getPrimaryTemplate())
    return *Function->getPrimaryTemplate();
  return Named;
}

bool usesLibraryEarly(const GuardReport &Found, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto IsBefore = [&](SourceLocation A, SourceLocation B) {
    return A != B && Sources.isBeforeInTranslationUnit(A, B);
  };
  auto IsLater = [&](const Decl &D, SourceLocation Use) {
    const std::optional<FileId> File = fileOf(D.getLocation(), Sources);
    if (!D.isFromASTFile())
      return D.isImplicit() || IsBefore(Use, D.getLocation());
    return File && (!Found.ReachedAt.contains(*File) ||
                    IsBefore(Use, Found.ReachedAt.at(*File)));
  };
  bool IsEarly = false;
  auto Check = [&](SourceLocation Use, const NamedDecl &Named, QualType Type) {
    // An instantiation may name the members of whatever it is given.
    if (IsEarly || !Named.getDeclContext()->getRedeclContext()->isFileContext())
      return;
    const Decl &Written = patternOf(Named);
    IsEarly = Written.getCanonicalDecl()->isFromASTFile() &&
              llvm::all_of(Written.redecls(), [&](const Decl *Each) {
                return IsLater(*Each, Use);
              });
    // One header may declare a class, and another define it.
    if (const RecordDecl *Record =
            isa<ValueDecl>(Named) ? nullptr : Type->getAsRecordDecl())
      IsEarly |= writtenDefinition(*Record).isFromASTFile() &&
                 IsLater(writtenDefinition(*Record), Use);
  };
  SourceLocation Last;
  for (const SourceLocation Where : llvm::make_second_range(Found.ReachedAt))
    if (Last.isInvalid() || IsBefore(Last, Where))
      Last = Where;
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !Sources.isInSystemHeader(D->getLocation()) &&
        (!Found.ReachedAll || IsBefore(D->getLocation(), Last)))
      walkReferences(*D, Check);
  return IsEarly;
}

bool probesDeclarations(const ASTContext &Context) {
  bool Probes = false;
  walkDeclarations(Context, /*SystemHeaders=*/false, [&](const Decl &D) {
    const auto *Function = dyn_cast<FunctionTemplateDecl>(&D);
    // A failed substitution is an error unless there is another choice.
    Probes |=
        isa<ClassTemplatePartialSpecializationDecl,
            VarTemplatePartialSpecializationDecl, ConceptDecl,
            RequiresExprBodyDecl>(D) ||
        (Function && !isa<CXXConstructorDecl>(Function->getTemplatedDecl()) &&
         !Function->getDeclContext()
              ->lookup(Function->getDeclName())
              .isSingleResult());
  });
  return Probes;
}

void traceLibrary(CompilerInstance &Compiler, LibraryTrace &Into) {
  Compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<Tracer>(Compiler, Into));
}

void guardLibrary(CompilerInstance &Compiler, const LibraryTrace &Trace,
                  GuardReport &Into) {
  Compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<Guard>(Compiler, Trace, Into));
}

} // namespace padlint
