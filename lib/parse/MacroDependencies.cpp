// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/MacroDependencies.h"
#include "ast/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

class MacroDependencies::Watcher final : public PPCallbacks {
public:
  Watcher(Preprocessor &Macros, StringRef Root, MacroDependencies &Owner)
      : Macros(Macros), Root(Root), Owner(Owner) {}

  void MacroDefined(const Token &Name, const MacroDirective *Change) override {
    const MacroInfo *Macro = Change->getMacroInfo();
    if (Macro->getNumTokens() == 1 &&
        Macro->tokens()[0].is(tok::string_literal) &&
        Macros.getSourceManager().isWrittenInCommandLineFile(
            Name.getLocation()) &&
        StringRef(Macros.getSpelling(Macro->tokens()[0])).contains(Root))
      NameRoot.insert(Macro);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    const MacroInfo *Macro = Definition.getMacroInfo();
    if (!Macro->isBuiltinMacro() && !NameRoot.contains(Macro))
      return;
    const StringRef Word = Name.getIdentifierInfo()->getName();
    if (Word == "__COUNTER__")
      add(Name.getLocation(), Owner.OfCounter);
    else if (!Macro->isBuiltinMacro() || Word == "__FILE__" ||
             Word == "__BASE_FILE__")
      add(Name.getLocation(), Owner.OfRoot);
  }

private:
  void add(SourceLocation Loc, Uses &Into) const {
    Into.Places.push_back(Loc);
    Into.IsInCondition |= Macros.isParsingIfOrElifDirective();
  }

  Preprocessor &Macros;
  StringRef Root;
  MacroDependencies &Owner;
  llvm::SmallPtrSet<const MacroInfo *, 4> NameRoot;
};

void MacroDependencies::watch(Preprocessor &Macros, StringRef Root) {
  Macros.addPPCallbacks(std::make_unique<Watcher>(Macros, Root, *this));
}

/// Whether what is written in \p D, outside any function's body, can go into a
/// type. \p StringsCount says whether the length of a string is in question.
static bool shapesTypes(const Decl &D, bool StringsCount) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->isConstexpr() ||
           Function->getReturnType()->getContainedDeducedType();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->isFileVarDecl() && Variable->isReferenced() &&
           (Variable->hasInit() || Variable->isFirstDecl()) &&
           (Variable->getType().isConstQualified() ||
            Variable->getType()->isArrayType()) &&
           (StringsCount ||
            !isa_and_nonnull<StringLiteral>(Variable->getInit()));
  return isa<TagDecl, TypedefNameDecl, ObjCContainerDecl>(D);
}

/// Whether no number or string can have gone into the fields of \p Record.
static bool isPlain(const RecordDecl &Record) {
  auto HasDigit = [](StringRef Name) {
    return llvm::any_of(Name, llvm::isDigit);
  };
  const NamedDecl *Alias = Record.getTypedefNameForAnonDecl();
  return !Record.hasAttrs() &&
         !HasDigit((Alias ? Alias : &Record)->getName()) &&
         llvm::none_of(Record.fields(), [&](const FieldDecl *Member) {
           return Member->hasAttrs() || Member->isBitField() ||
                  HasDigit(Member->getName()) ||
                  Member->getType()->isArrayType();
         });
}

/// Where \p D may make a type from the numbers and strings around it, if it
/// may. All that one macro makes is at one place, be it in a body or beside it.
static SourceLocation birthplaceOf(const Decl &D) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return llvm::any_of(Instance->getTemplateArgs().asArray(),
                        [](const TemplateArgument &Argument) {
                          return Argument.getKind() != TemplateArgument::Type ||
                                 Argument.getAsType()->isArrayType();
                        })
               ? Instance->getPointOfInstantiation()
               : SourceLocation();
  if (const auto *Record = dyn_cast<RecordDecl>(&D))
    return Record->isLambda() || isPlain(*Record) ||
                   llvm::all_of(Record->fields(),
                                std::mem_fn(&FieldDecl::isUnnamedBitField))
               ? SourceLocation()
               : D.getLocation();
  const auto *Alias = dyn_cast<TypedefNameDecl>(&D);
  const bool HasNumber =
      isa<EnumDecl>(D) || (Alias && Alias->getUnderlyingType()->isArrayType());
  return HasNumber && !D.getParentFunctionOrMethod() ? D.getLocation()
                                                     : SourceLocation();
}

bool MacroDependencies::shapesRecords(const Uses &All, bool AreStrings,
                                      const ASTContext &Context) {
  if (All.IsInCondition || All.Places.empty())
    return All.IsInCondition;
  const SourceManager &Sources = Context.getSourceManager();
  using Point = std::pair<FileID, unsigned>;
  auto PointOf = [&](SourceLocation Loc) -> Point {
    return Sources.getDecomposedExpansionLoc(Loc);
  };
  auto Within = [&](auto &Points, SourceRange Range) {
    const Point Begin = PointOf(Range.getBegin());
    const Point End =
        PointOf(Sources.getExpansionRange(Range.getEnd()).getEnd());
    return llvm::make_range(Points.lower_bound(Begin),
                            Begin.first == End.first && Begin <= End
                                ? Points.upper_bound(End)
                                : Points.lower_bound(Begin));
  };
  // A declaration can include the file that has the macro.
  std::set<Point> Used;
  for (const SourceLocation Place : All.Places)
    for (SourceLocation Loc = Place;
         Loc.isValid() && Used.insert(PointOf(Loc)).second;)
      Loc = Sources.getIncludeLoc(PointOf(Loc).first);

  std::vector<SourceRange> Shaping;
  std::vector<SourceRange> Bodies;
  std::set<Point> Births;
  walkDeclarations(Context, /*SystemHeaders=*/false, [&](const Decl &D) {
    if (const SourceLocation Loc = birthplaceOf(D); Loc.isValid())
      Births.insert(PointOf(Loc));
    if (shapesTypes(D, AreStrings))
      Shaping.push_back(D.getSourceRange());
    else if (const Stmt *Body = D.getBody())
      Bodies.push_back(Body->getSourceRange());
    else if (const auto *Function = dyn_cast<FunctionDecl>(&D);
             Function && Function->hasSkippedBody())
      Bodies.push_back(D.getSourceRange());
  });
  // What is in a body stays there, even within a class.
  for (const SourceRange Body : Bodies) {
    const auto Inside = Within(Used, Body);
    if (!Inside.empty() && !Within(Births, Body).empty())
      return true;
    Used.erase(Inside.begin(), Inside.end());
  }
  return llvm::any_of(
      Shaping, [&](SourceRange Range) { return !Within(Used, Range).empty(); });
}

bool MacroDependencies::dependsOnCounter(const ASTContext &Context) const {
  return shapesRecords(OfCounter, /*AreStrings=*/false, Context);
}

bool MacroDependencies::dependsOnRoot(const ASTContext &Context) const {
  return shapesRecords(OfRoot, /*AreStrings=*/true, Context);
}

} // namespace padlint
