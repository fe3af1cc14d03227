// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/UnseenText.h"
#include "ast/Statements.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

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
    Owner.add(Sources, Range, UnseenRange::Branch);
  }

  void MacroDefined(const Token &, const MacroDirective *Directive) override {
    if (llvm::any_of(Directive->getMacroInfo()->tokens(),
                     [](const Token &T) { return T.is(tok::l_brace); }))
      Owner.BraceMacros.push_back(Directive->getMacroInfo());
  }

  void MacroExpands(const Token &, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *Arguments) override {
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

using RecordSet = llvm::SmallSetVector<const RecordDecl *, 4>;

static void addRecords(QualType Type, RecordSet &Into);

static void addRecords(ArrayRef<TemplateArgument> Arguments, RecordSet &Into) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      addRecords(Argument.getAsType(), Into);
    else if (Argument.getKind() == TemplateArgument::Pack)
      addRecords(Argument.getPackAsArray(), Into);
  }
}

/// Adds the records that \p Type is, points to, takes, gives or is a container
/// of.
static void addRecords(QualType Type, RecordSet &Into) {
  if (Type.isNull())
    return;
  const clang::Type *Core = Type->getBaseElementTypeUnsafe();
  if (const auto *Function = Core->getAs<FunctionType>()) {
    addRecords(Function->getReturnType(), Into);
    if (const auto *Prototype = dyn_cast<FunctionProtoType>(Function))
      for (const QualType Parameter : Prototype->param_types())
        addRecords(Parameter, Into);
  } else if (const RecordDecl *Record = recordOf(Type)) {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
    if (Into.insert(Record) && Instance)
      addRecords(Instance->getTemplateArgs().asArray(), Into);
  } else {
    addRecords(Core->getPointeeType(), Into);
  }
}

static void addMentions(Mention Name, const auto &Type, Places &Where,
                        Program &Into) {
  RecordSet Records;
  addRecords(Type, Records);
  for (const RecordDecl *Record : Records) {
    if (Where.authorOf(writtenDefinition(*Record).getLocation()) >
        Authorship::Macro)
      continue;
    Name.Site = Where.siteOf(*Record);
    Into.Mentions.insert(Name);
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

void UnseenText::visit(const Decl &D, Places &Where, Program &Into) {
  auto Add = [&](const NamedDecl &Name, Mention::Kind Is, QualType Type) {
    if (!Name.getIdentifier())
      return;
    Mention Found{Name.getName().str(), 0, Is};
    // What a source file keeps to itself is no other file's name.
    if (const SourceManager &Sources = D.getASTContext().getSourceManager();
        Sources.isInMainFile(Name.getLocation()) &&
        (Is == Mention::Type || Is == Mention::Field ||
         !Name.isExternallyVisible())) {
      Found.File = Where.nameOf(Sources.getMainFileID());
      Found.End = UINT_MAX;
    }
    addMentions(std::move(Found), Type, Where, Into);
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    visitFunction(*Function);
    // A constructor goes by the name of its class.
    Add(isa<CXXConstructorDecl>(D) ? *cast<NamedDecl>(D.getDeclContext())
                                   : *Function,
        Mention::Function, Function->getType());
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D);
             Variable && !Variable->isLocalVarDeclOrParm()) {
    Add(*Variable, Mention::Object, Variable->getType());
  } else if (isa<RecordDecl, TypedefNameDecl>(D) && !D.isImplicit()) {
    Add(cast<TypeDecl>(D), Mention::Type,
        D.getASTContext().getTypeDeclType(cast<TypeDecl>(&D)));
  }
  if (const auto *Record = dyn_cast<RecordDecl>(&D);
      Record && Record->isCompleteDefinition())
    for (const FieldDecl *Member : Record->fields())
      Add(*Member,
          Member->getType()->isFunctionPointerType() ? Mention::Function
                                                     : Mention::Field,
          Member->getType());
}

/// Only a function with unseen text needs its local names told.
void UnseenText::addLocalNames(const FunctionDecl &Function, Places &Where,
                               Program &Into) const {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Function.getBody()->getBeginLoc());
  const unsigned End =
      Sources.getDecomposedExpansionLoc(Function.getBody()->getEndLoc()).second;
  const auto Reading = Ranges.find(File);
  if (Reading == Ranges.end())
    return;
  const auto First = llvm::lower_bound(Reading->second, UnseenRange{Begin});
  if (First == Reading->second.end() || First->Begin > End)
    return;
  auto Add = [&, Name = Where.nameOf(File), From = Begin](StringRef Word,
                                                          const auto &Type) {
    addMentions({Word.str(), 0, Mention::Object, Name, From, End}, Type, Where,
                Into);
  };
  Add("return", Function.getReturnType());
  if (const TemplateArgumentList *Arguments =
          Function.getTemplateSpecializationArgs())
    Add("", Arguments->asArray());
  if (const auto *Instance =
          dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext()))
    Add("", Instance->getTemplateArgs().asArray());
  for (const ParmVarDecl *Parameter : Function.parameters())
    if (Parameter->getIdentifier())
      Add(Parameter->getName(), Parameter->getType());
  for (const Decl *Local : Function.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Local);
        Variable && Variable->getIdentifier())
      Add(Variable->getName(), Variable->getType());
}

void UnseenText::finish(const SourceManager &Sources, Places &Where,
                        Program &Into) {
  for (const MacroInfo *Macro : BraceMacros)
    if (!Macro->isUsed())
      add(Sources,
          {Macro->getDefinitionLoc(), Macro->tokens().back().getEndLoc()},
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
    if (!Where.nameOf(File).empty())
      Into.Readings.insert({Where.nameOf(File), Unseen});
  }
  for (const FunctionDecl *Function : Functions)
    addLocalNames(*Function, Where, Into);
}

} // namespace padlint
