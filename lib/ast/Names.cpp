// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace padlint {

PrintingPolicy reportPolicy(const ASTContext &Context) {
  // A header's record must read the same from C and from C++.
  PrintingPolicy Policy(Context.getLangOpts());
  Policy.AnonymousTagLocations = false;
  Policy.SuppressUnwrittenScope = true;
  Policy.SuppressStrongLifetime = true;
  Policy.SplitTemplateClosers = false;
  Policy.Bool = true;
  return Policy;
}

const NamedDecl *declaredWith(const RecordDecl &Record) {
  const auto *Next =
      dyn_cast_or_null<DeclaratorDecl>(Record.getNextDeclInContext());
  // A precompiled record loads its fields apart from its other members, so the
  // chain of declarations is not in the written order.
  if (const auto *Parent = dyn_cast<RecordDecl>(Record.getDeclContext());
      Parent && Record.isFromASTFile()) {
    const auto Later =
        llvm::find_if(Parent->fields(), [&](const FieldDecl *Field) {
          return Record.getBeginLoc() <= Field->getLocation();
        });
    Next = Later == Parent->field_end() ? nullptr : *Later;
  }
  return Next && Next->getIdentifier() &&
                 Next->getBeginLoc() <= Record.getBeginLoc()
             ? Next
             : nullptr;
}

static void printOwnName(const RecordDecl &Record, bool WithArguments,
                         raw_ostream &OS) {
  if (Record.getIdentifier())
    OS << Record.getName();
  else if (const TypedefNameDecl *Typedef = Record.getTypedefNameForAnonDecl())
    OS << Typedef->getName();
  else if (const NamedDecl *Object = declaredWith(Record))
    OS << '(' << Record.getKindName() << " of " << Object->getName() << ')';
  else
    OS << "(unnamed " << Record.getKindName() << ')';

  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  if (Instance && (WithArguments || Instance->isExplicitSpecialization()))
    printTemplateArgumentList(
        OS, Instance->getTemplateArgs().asArray(),
        reportPolicy(Record.getASTContext()),
        Instance->getSpecializedTemplate()->getTemplateParameters());
}

std::string qualifiedName(const RecordDecl &Record, bool WithArguments) {
  SmallVector<const NamedDecl *> Scopes;
  for (const DeclContext *Scope = &Record;
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent()) {
    const auto *Space = dyn_cast<NamespaceDecl>(Scope);
    if (Scope->isRecord() ||
        (Space && !Space->isAnonymousNamespace() && !Space->isInline()))
      Scopes.push_back(cast<NamedDecl>(Scope));
  }
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  llvm::ListSeparator Separator("::");
  for (const NamedDecl *Scope : llvm::reverse(Scopes)) {
    OS << Separator;
    if (const auto *Class = dyn_cast<RecordDecl>(Scope))
      printOwnName(*Class, WithArguments, OS);
    else
      OS << Scope->getName();
  }
  return Name;
}

static std::optional<StringRef> firstNameIn(const RecordDecl &Record) {
  for (const FieldDecl *Field : Record.fields()) {
    if (Field->getIdentifier())
      return Field->getName();
    if (const RecordDecl *Members = Field->getType()->getAsRecordDecl())
      if (const std::optional<StringRef> Name = firstNameIn(*Members))
        return Name;
  }
  return std::nullopt;
}

std::string FieldNamer::operator()(const FieldDecl &Field) {
  if (Field.getIdentifier())
    return Field.getName().str();
  std::string Label = Field.isBitField() ? "unnamed bits" : "unnamed";
  if (const RecordDecl *Members = Field.getType()->getAsRecordDecl())
    Label = formatv("{0} with {1}", Members->getKindName(),
                    firstNameIn(*Members).value_or("nothing"));
  if (const unsigned Count = ++Labels[Label]; Count > 1)
    Label += " " + std::to_string(Count);
  return "(" + Label + ")";
}

std::string nameOfField(const FieldDecl &Field) {
  FieldNamer Name;
  if (!Field.getIdentifier() && Field.getParent())
    for (const FieldDecl *Earlier : Field.getParent()->fields())
      if (!Earlier->getIdentifier() &&
          Earlier->getFieldIndex() < Field.getFieldIndex())
        Name(*Earlier);
  return Name(Field);
}

} // namespace padlint
