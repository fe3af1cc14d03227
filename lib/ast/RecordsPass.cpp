// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/RecordsPass.h"
#include "ast/Exports.h"
#include "ast/Hardware.h"
#include "ast/Names.h"
#include "ast/ObjCModel.h"
#include "ast/OrderFacts.h"
#include "ast/References.h"
#include "ast/Types.h"
#include "ast/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

namespace {
class RecordsPass final : public Pass {
public:
  void watch(Preprocessor &Reader) override {
    Macros = &Reader;
    watchIncludes(Reader, Includes);
  }
  void collect(const ParsedUnit &Unit, Program &Result) override;

private:
  const Preprocessor *Macros = nullptr;
  IncludeGraph Includes;
};
} // namespace

static void addTypedef(const TypedefNameDecl &Alias, Program &Into) {
  const RecordDecl *Record = Alias.getUnderlyingType()->getAsRecordDecl();
  if (!Record || Record->isDependentType() || Alias.isImplicit() ||
      !Alias.getDeclContext()->getRedeclContext()->isFileContext() ||
      Record->getIdentifier() == Alias.getIdentifier() ||
      Record->getTypedefNameForAnonDecl() == &Alias)
    return;
  Into.Typedefs.insert(
      {qualifiedName(*Record), Alias.getQualifiedNameAsString()});
}

/// The record that a word of the type \p Type is about, if it is about one.
static std::optional<RecordId> addReferenced(QualType Type,
                                             RecordModeller &Records) {
  const RecordDecl *Record =
      recordOf(Type->getPointeeType().isNull() ? Type : Type->getPointeeType());
  return Record && !Record->isDependentType() ? Records.add(*Record)
                                              : std::nullopt;
}

static void addReferences(const ASTContext &Context, RecordModeller &Records,
                          Program &Into) {
  const SourceManager &Sources = Context.getSourceManager();
  auto Add = [&](SourceLocation Loc, const NamedDecl &, QualType Type) {
    Loc = Sources.getFileLoc(Loc);
    const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    if (File != Sources.getMainFileID())
      return;
    const unsigned Length =
        Lexer::MeasureTokenLength(Loc, Sources, Context.getLangOpts());
    if (const std::optional<RecordId> Id = addReferenced(Type, Records))
      Into.References.insert({Offset, Offset + Length, *Id});
  };
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (Sources.isInMainFile(D->getLocation()))
      walkReferences(*D, Add);
}

/// An @implementation counts, since its @interface may be in a preamble or a
/// system header.
static const ObjCInterfaceDecl *classDefinedBy(const Decl &D) {
  if (const auto *Code = dyn_cast<ObjCImplementationDecl>(&D))
    return Code->getClassInterface()
               ? Code->getClassInterface()->getDefinition()
               : nullptr;
  const auto *Class = dyn_cast<ObjCInterfaceDecl>(&D);
  return Class && Class->isThisDeclarationADefinition() ? Class : nullptr;
}

void RecordsPass::collect(const ParsedUnit &Unit, Program &Result) {
  ASTContext &Context = Unit.Context;
  const ParseErrors &Errors = Unit.Errors;
  const CollectOptions &Options = Unit.Options;
  Places Where(Context.getSourceManager(), Options.Root);
  RecordModeller Records(Unit, Where, Result);
  ObjCModeller Classes(Context, Where, Errors, Records, Result);
  HardwareSigns Hardware(Context, Where, Result);
  ExportFinder Exports;

  auto IsWanted = [&](const RecordDecl &Record) {
    return Options.SystemHeaders ||
           Where.authorOf(writtenDefinition(Record).getLocation()) !=
               Authorship::System;
  };

  walkDeclarations(Context, Options.SystemHeaders, [&](const Decl &D) {
    if (const auto *Record = dyn_cast<RecordDecl>(&D)) {
      if (!Record->isCompleteDefinition() || Record->isImplicit() ||
          !IsWanted(*Record))
        return;
      const bool IsLaidOut = !Record->isDependentType() && Records.add(*Record);
      if (IsLaidOut)
        Hardware.addVolatileMembers(*Record);
      if (IsLaidOut || (Record->isDependentType() && !Record->isInvalidDecl()))
        addMemberFacts(*Record, Where, Result.Facts);
    } else if (const ObjCInterfaceDecl *Class = classDefinedBy(D)) {
      Classes.add(*Class);
    } else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D)) {
      addConstructorFacts(*Constructor, Where, Result.Facts);
    } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&D)) {
      addAssertionFacts(*Assertion, Where, Result.Facts);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      Hardware.addVariable(*Variable);
    } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D)) {
      addTypedef(*Alias, Result);
    }
    if (isa<FunctionDecl, VarDecl>(D))
      Exports.visit(cast<DeclaratorDecl>(D));
  });
  if (Options.References)
    addReferences(Context, Records, Result);
  Classes.skipLostClasses();
  Hardware.addFixedAddresses(*Macros, Unit.MainText);
  Exports.finish(Context.getSourceManager(), Where,
                 {&Includes, Unit.PrecompiledIncludes ? Unit.PrecompiledIncludes
                                                      : &Includes},
                 Result);
}

std::unique_ptr<Pass> makeRecordsPass() {
  return std::make_unique<RecordsPass>();
}

} // namespace padlint
