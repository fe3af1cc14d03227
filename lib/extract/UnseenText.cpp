// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/UnseenText.h"
#include "ast/Statements.h"
#include "ast/Types.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

class UnseenText::Watcher final : public PPCallbacks {
public:
  Watcher(const SourceManager &Sources, UnseenText &Owner)
      : Sources(Sources), Owner(Owner) {}

  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    if (Reason == EnterFile && !SrcMgr::isSystem(Kind))
      Owner.Ranges[Sources.getFileID(Loc)];
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Owner.Skipped.push_back(Range);
  }

  void MacroDefined(const Token &, const MacroDirective *Directive) override {
    if (llvm::any_of(Directive->getMacroInfo()->tokens(),
                     [](const Token &T) { return T.is(tok::l_brace); }))
      Owner.BraceMacros.push_back(Directive->getMacroInfo());
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *Arguments) override {
    Owner.Expansions.push_back({Name.getIdentifierInfo(), Name.getLocation(),
                                static_cast<unsigned>(Owner.Skipped.size())});
    const MacroInfo &Macro = *Definition.getMacroInfo();
    for (const auto &[Index, Parameter] : llvm::enumerate(Macro.params())) {
      if (!Arguments || Index >= Arguments->getNumMacroArguments() ||
          isUsed(Parameter, Macro))
        continue;
      const Token *First = Arguments->getUnexpArgument(Index);
      if (const unsigned Length = MacroArgs::getArgLength(First); Length > 2)
        Owner.add(Sources,
                  {First->getLocation(),
                   First[Length - 1].getLocation().getLocWithOffset(1)},
                  UnseenRange::MacroArgument);
    }
  }

private:
  static bool isUsed(const IdentifierInfo *Parameter, const MacroInfo &Macro) {
    return llvm::any_of(Macro.tokens(), [&](const Token &T) {
      return T.getIdentifierInfo() == Parameter;
    });
  }

  const SourceManager &Sources;
  UnseenText &Owner;
};

void UnseenText::watch(Preprocessor &Macros) {
  Macros.addPPCallbacks(
      std::make_unique<Watcher>(Macros.getSourceManager(), *this));
}

void UnseenText::add(const SourceManager &Sources, SourceRange Range,
                     UnseenRange::Kind Is) {
  if (Range.isInvalid())
    return;
  const auto [File, Begin] = Sources.getDecomposedSpellingLoc(Range.getBegin());
  const auto [EndFile, End] = Sources.getDecomposedSpellingLoc(Range.getEnd());
  if (const auto Reading = Ranges.find(File);
      Reading != Ranges.end() && File == EndFile && Begin < End)
    Reading->second.push_back({Begin, End, Is});
}

/// Adds \p Name for each record or enumeration that \p Type is, points to,
/// takes, gives or is a container of.
static void addMentions(Mention Name, QualType Type, Extraction &Unit) {
  for (const clang::Type *Named : namedTypes(Type)) {
    if (const auto *Enum = dyn_cast_or_null<EnumDecl>(Named->getAsTagDecl());
        Enum && Unit.Where.authorOf(Enum->getLocation()) <= Authorship::Macro) {
      Name.Type = Unit.Keys.keyOf(*Enum);
      Unit.Out.Mentions.insert(Name);
    }
    const RecordDecl *Record = recordOf({Named, 0});
    if (!Record && Named->isRecordType())
      Record = Named->getAsRecordDecl();
    if (!Record ||
        Unit.Where.authorOf(writtenDefinition(*Record).getLocation()) >
            Authorship::Macro)
      continue;
    // A template stands for its instances, which alone have shapes.
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    SmallVector<const RecordDecl *> Meant{Record};
    if (Class && Class->getDescribedClassTemplate())
      llvm::append_range(Meant,
                         Class->getDescribedClassTemplate()->specializations());
    for (const RecordDecl *Each : Meant) {
      Name.Type = Unit.Types.keyOf(*Each);
      Unit.Out.Mentions.insert(Name);
    }
  }
}

void UnseenText::visitFunction(const FunctionDecl &Function) {
  if (!Function.doesThisDeclarationHaveABody() || !Function.getBody())
    return;
  Functions.push_back(&Function);
  if (!Function.isTemplated() && !Function.isTemplateInstantiation())
    return;
  auto Note = [&](const Stmt *Part) {
    if (Part && Function.isTemplated())
      TemplateParts.push_back(Part->getSourceRange());
    else if (Part && !isa<NullStmt>(Part) &&
             (Part == Function.getBody() || !Part->children().empty()))
      Instantiated.insert(Part->getEndLoc());
  };
  Note(Function.getBody());
  walkStatements(Function.getBody(), [&](const Stmt &S) {
    if (const auto *If = dyn_cast<IfStmt>(&S); If && If->isConstexpr()) {
      Note(If->getThen());
      Note(If->getElse());
    }
    return true;
  });
}

void UnseenText::visit(const Decl &D, Extraction &Unit) {
  auto Add = [&](const NamedDecl &Name, QualType Type) {
    if (!Name.getIdentifier())
      return;
    const bool IsLinked =
        isa<FunctionDecl, VarDecl>(Name) && Name.isExternallyVisible();
    Mention Found{Name.getName().str(), 0, Mention::Other};
    if (isa<FieldDecl>(Name))
      Found.Is = Mention::Field;
    else if (isa<TypeDecl>(Name) || (IsLinked && !Name.isCXXClassMember()))
      Found.Is = Mention::Global;
    // What a source file keeps to itself is no other file's name.
    if (const SourceManager &Sources = Unit.Context.getSourceManager();
        !IsLinked && Sources.isInMainFile(Name.getLocation()))
      Found.File = Unit.Where.nameOf(Sources.getMainFileID());
    addMentions(std::move(Found), Type, Unit);
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    visitFunction(*Function);
    // A constructor goes by the name of its class.
    Add(isa<CXXConstructorDecl>(D) ? *cast<NamedDecl>(D.getDeclContext())
                                   : *Function,
        Function->getType());
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D);
             Variable && !Variable->isLocalVarDeclOrParm()) {
    Add(*Variable, Variable->getType());
  } else if (isa<TagDecl, TypedefNameDecl>(D) && !D.isImplicit()) {
    Add(cast<TypeDecl>(D),
        D.getASTContext().getTypeDeclType(cast<TypeDecl>(&D)));
  }
  if (const auto *Record = dyn_cast<RecordDecl>(&D);
      Record && Record->isCompleteDefinition()) {
    for (const FieldDecl *Member : Record->fields())
      Add(*Member, Member->getType());
    if (isa<CXXRecordDecl>(Record) && !Record->isDependentType())
      Classes.push_back(Record);
  }
}

/// A name that counts only within \p Scope, unless that has no unseen text.
std::optional<Mention> UnseenText::nameWithin(const Decl &Scope,
                                              Extraction &Unit) const {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Scope.getBeginLoc());
  const unsigned End =
      Sources.getDecomposedExpansionLoc(Scope.getEndLoc()).second;
  const auto Reading = Ranges.find(File);
  if (Reading == Ranges.end())
    return std::nullopt;
  const auto First = llvm::lower_bound(Reading->second, UnseenRange{Begin});
  const bool HasUnseenText =
      (First != Reading->second.end() && First->Begin <= End) ||
      Varying.lower_bound({File, Begin}) != Varying.upper_bound({File, End});
  if (!HasUnseenText)
    return std::nullopt;
  return Mention{"", 0, Mention::Other, Unit.Where.nameOf(File), Begin, End};
}

/// An inactive method may use `this`. An inactive constructor or destructor
/// also limits the order of each class that holds its own.
void UnseenText::addMemberNames(const RecordDecl &Class,
                                Extraction &Unit) const {
  const QualType Type = Unit.Context.getTypeDeclType(cast<TypeDecl>(&Class));
  for (const RecordDecl *Part : recordsWithin(Class)) {
    if (std::optional<Mention> Name = nameWithin(*Part, Unit)) {
      Name->Name = Part == &Class ? "this" : Part->getNameAsString();
      addMentions(std::move(*Name), Type, Unit);
    }
  }
}

void UnseenText::addLocalNames(const FunctionDecl &Function,
                               Extraction &Unit) const {
  std::optional<Mention> Name = nameWithin(Function, Unit);
  if (!Name)
    return;
  auto Add = [&](StringRef Word, QualType Type) {
    Name->Name = Word;
    addMentions(*Name, Type, Unit);
  };
  Add("return", Function.getReturnType());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isImplicitObjectMemberFunction() &&
      !Method->isTemplated()) {
    Add("this", Method->getThisType());
    for (const FieldDecl *Member : Method->getParent()->fields())
      if (Member->getIdentifier())
        Add(Member->getName(), Method->getThisType());
  }
  // In an instance, a template's parameters name its arguments.
  for (const Decl *Instance :
       {cast<Decl>(&Function), cast<Decl>(Function.getDeclContext())})
    for (const QualType Argument : typeArguments(*Instance))
      Add("", Argument);
  for (const ParmVarDecl *Parameter : Function.parameters())
    if (Parameter->getIdentifier())
      Add(Parameter->getName(), Parameter->getType());
  for (const Decl *Local : Function.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Local);
        Variable && Variable->getIdentifier())
      Add(Variable->getName(), Variable->getType());
}

void UnseenText::readSkippedBranches(const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  // For each macro, the first of the branches that define it.
  llvm::DenseMap<const IdentifierInfo *, size_t> Redefined;
  for (const auto [Index, Range] : llvm::enumerate(Skipped)) {
    add(Sources, Range, UnseenRange::Branch);
    const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    if (!Ranges.contains(File))
      continue;
    const unsigned End = Sources.getFileOffset(Range.getEnd());
    RawTokens Tokens(Sources.getBufferData(File), Begin);
    for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
         Token = Tokens.next())
      if (const StringRef Name = Token.definedMacro(); !Name.empty())
        Redefined.try_emplace(&Context.Idents.get(Name), Index);
  }
  for (const auto &[Name, Loc, SkippedBefore] : Expansions)
    if (const auto First = Redefined.find(Name);
        First != Redefined.end() && First->second < SkippedBefore)
      Varying.insert(Sources.getDecomposedExpansionLoc(Loc));
}

void UnseenText::finish(Extraction &Unit) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  readSkippedBranches(Unit.Context);
  for (const MacroInfo *Macro : BraceMacros)
    if (!Macro->isUsed())
      add(Sources,
          {Sources.translateLineCol(
               Sources.getFileID(Macro->getDefinitionLoc()),
               Sources.getSpellingLineNumber(Macro->getDefinitionLoc()), 1),
           Macro->tokens().back().getEndLoc()},
          UnseenRange::UnusedMacro);
  for (const SourceRange Part : TemplateParts)
    if (!Instantiated.contains(Part.getEnd()))
      add(Sources,
          {Sources.getExpansionLoc(Part.getBegin()),
           Sources.getExpansionLoc(Part.getEnd()).getLocWithOffset(1)},
          UnseenRange::Template);
  for (auto &[File, Unseen] : Ranges) {
    llvm::sort(Unseen);
    Unseen.erase(llvm::unique(Unseen), Unseen.end());
    if (!Unit.Where.nameOf(File).empty())
      Unit.Out.Readings.insert({Unit.Where.nameOf(File), Unseen});
  }
  for (const FunctionDecl *Function : Functions)
    addLocalNames(*Function, Unit);
  for (const RecordDecl *Class : Classes)
    addMemberNames(*Class, Unit);
}

} // namespace padlint
