// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Hardware.h"
#include "ast/Names.h"
#include "ast/Types.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

void HardwareSigns::keep(QualType Type, const Reason &Why, SourceLocation Loc) {
  for (const RecordDecl *Record : recordsWithin(Type))
    Out.Facts.insert({.Site = Where.siteOf(*Record),
                      .Is = OrderFact::Hardware,
                      .Why = Record == recordOf(Type)
                                 ? Why
                                 : Reason{Code::Inside,
                                          {qualifiedName(*recordOf(Type))},
                                          {Why}},
                      .Where = Where.locate(Loc)});
}

void HardwareSigns::addVolatileMembers(const RecordDecl &Definition) {
  const auto Member =
      llvm::find_if(Definition.fields(), [&](const FieldDecl *Field) {
        // A flag that a signal handler sets has to be volatile.
        const auto *Name = Field->getType()->getAs<TypedefType>();
        return Context.getBaseElementType(Field->getType())
                   .isVolatileQualified() &&
               (!Name || Name->getDecl()->getName() != "sig_atomic_t");
      });
  const auto *Class = dyn_cast<CXXRecordDecl>(&Definition);
  if (Member == Definition.field_end() ||
      (Class && !Class->hasTrivialDestructor()))
    return;
  const Reason Why = because(Code::VolatileMember, nameOfField(**Member));
  if (Definition.isUnion())
    keep(Member->getType(), Why, Member->getLocation());
  else
    keep(Context.getTypeDeclType(cast<TypeDecl>(&Definition)), Why,
         Member->getLocation());
}

/// These only group data that the program alone uses, by how it is used.
static bool isPlainData(StringRef Section) {
  return llvm::any_of(std::array{".data", ".bss", ".rodata", ".sdata", ".sbss",
                                 ".init.data", ".init.rodata", ".exit.data",
                                 ".ref.data", ".meminit.data", "__DATA,__data"},
                      [&](StringRef Name) {
                        return Section == Name ||
                               Section.starts_with((Name + ".").str());
                      });
}

void HardwareSigns::addVariable(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  if (!Variable.isFileVarDecl() || Variable.isTemplated() ||
      Variable.isInvalidDecl() ||
      !Type->getBaseElementTypeUnsafe()->isRecordType())
    return;
  const SourceLocation Loc = Variable.getLocation();
  if (const auto *Section = Variable.getAttr<SectionAttr>();
      Section && !isPlainData(Section->getName()))
    keep(Type, because(Code::InSection, Variable.getName(), Section->getName()),
         Loc);
  // A kernel is analysed a few folders at a time, so most definitions are
  // absent.
  if (!Variable.hasExternalFormalLinkage() || Variable.isStaticDataMember() ||
      Out.Targets.begin()->second.Kernel)
    return;
  const std::string Name = Variable.getQualifiedNameAsString();
  if (Variable.isThisDeclarationADefinition())
    Out.DefinedVariables.insert(Name);
  else if (Context.getBaseElementType(Type).isVolatileQualified())
    keep(Type, because(Code::VolatileMember, Name), Loc);
  else
    for (const RecordDecl *Record : recordsWithin(Type))
      Out.DeclaredVariables.insert(
          {Name, Where.siteOf(*Record), Where.locate(Loc)});
}

void HardwareSigns::keepNamed(StringRef TypeName, SourceLocation Loc) {
  for (const NamedDecl *Found :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(TypeName)))
    if (const auto *Type = dyn_cast<TypeDecl>(Found);
        Type && !Type->isInvalidDecl())
      keep(Context.getTypeDeclType(Type), because(Code::FixedAddress), Loc);
}

/// Small numbers, and -1, are sentinels and not addresses.
static bool isAddress(StringRef Number) {
  uint64_t Value = 0;
  return !Number.rtrim("uUlL").getAsInteger(0, Value) && Value > 0xFFF &&
         static_cast<int32_t>(Value) / 0x1000 != 0;
}

/// Whether the operand at \p From is such a number, or a macro for one.
static bool startsWithAddress(StringRef Text, unsigned From,
                              const Preprocessor &Macros, unsigned Depth = 0) {
  RawTokens Tokens(Text, From);
  RawToken First = Tokens.next();
  while (First.is(tok::l_paren))
    First = Tokens.next();
  if (!First.isWord() || Depth == 8)
    return First.is(tok::numeric_constant) && isAddress(First.Text);
  const MacroInfo *Macro =
      Macros.getMacroInfo(Macros.getIdentifierInfo(First.Text));
  if (!Macro || Macro->isFunctionLike() || Macro->tokens_empty())
    return false;
  const SourceManager &Sources = Macros.getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedLoc(Macro->tokens()[0].getLocation());
  return startsWithAddress(Sources.getBufferData(File), Offset, Macros,
                           Depth + 1);
}

/// If \p Text has `T *)` or `T *>(` at \p Star and then an address, gives T.
static StringRef typeOfAddressCast(StringRef Text, size_t Star,
                                   const Preprocessor &Macros) {
  if (!startsWithAddress(Text, Star + 2, Macros))
    return {};
  StringRef Before = Text.take_front(Star).rtrim();
  while (Before.consume_back(" volatile") || Before.consume_back(" const"))
    Before = Before.rtrim();
  return Before.drop_front(Before.find_last_of(" \t\n(<:") + 1);
}

void findAddressCasts(
    const Preprocessor &Macros, StringRef MainText,
    llvm::function_ref<void(StringRef, SourceLocation)> Visit) {
  const SourceManager &Sources = Macros.getSourceManager();
  auto Check = [&](FileID File, StringRef Text, size_t Star) {
    if (Text.substr(Star + 1).starts_with(")") ||
        Text.substr(Star + 1).starts_with(">("))
      if (const StringRef Name = typeOfAddressCast(Text, Star, Macros);
          !Name.empty())
        Visit(Name, Sources.getComposedLoc(File, Star));
  };
  for (size_t Star = MainText.find('*'); Star != StringRef::npos;
       Star = MainText.find('*', Star + 1))
    Check(Sources.getMainFileID(), MainText, Star);
  // A look at one can load more of them.
  for (const IdentifierInfo *Name : llvm::to_vector(llvm::make_first_range(
           Macros.macros(/*IncludeExternalMacros=*/false)))) {
    const MacroInfo *Macro = Macros.getMacroInfo(Name);
    if (!Macro)
      continue;
    for (const auto [Star, Close] :
         llvm::zip(Macro->tokens(),
                   llvm::drop_begin(Macro->tokens(), !Macro->tokens_empty()))) {
      if (Star.isNot(tok::star) ||
          (Close.isNot(tok::r_paren) && Close.isNot(tok::greater)))
        continue;
      const auto [File, Offset] = Sources.getDecomposedLoc(Star.getLocation());
      Check(File, Sources.getBufferData(File), Offset);
    }
  }
}

void HardwareSigns::addFixedAddresses(const Preprocessor &Macros,
                                      StringRef MainText) {
  findAddressCasts(Macros, MainText, [&](StringRef Name, SourceLocation Loc) {
    keepNamed(Name, Loc);
  });
}

} // namespace padlint
