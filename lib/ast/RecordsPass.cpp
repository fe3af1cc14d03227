// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/RecordsPass.h"
#include "ast/Exports.h"
#include "ast/Hardware.h"
#include "ast/ObjCModel.h"
#include "ast/OrderFacts.h"
#include "ast/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace padlint {

namespace {
class RecordsPass final : public Pass {
public:
  void watch(Preprocessor &Reader) override {
    Macros = &Reader;
    Exports.watch(Reader);
  }
  void collect(const ParsedUnit &Unit, Program &Result) override;

private:
  const Preprocessor *Macros = nullptr;
  ExportFinder Exports;
};
} // namespace

void RecordsPass::collect(const ParsedUnit &Unit, Program &Result) {
  ASTContext &Context = Unit.Context;
  const ParseErrors &Errors = Unit.Errors;
  const CollectOptions &Options = Unit.Options;
  Places Where(Context.getSourceManager(), Options.Root);
  RecordModeller Records(Unit, Where, Result);
  ObjCModeller Classes(Context, Where, Errors, Records, Result);
  HardwareSigns Hardware(Context, Where, Result);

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
    } else if (const auto *Class = dyn_cast<ObjCInterfaceDecl>(&D)) {
      if (Class->isThisDeclarationADefinition())
        Classes.add(*Class);
    } else if (const auto *Code = dyn_cast<ObjCImplementationDecl>(&D)) {
      // Its @interface may be in a preamble or a system header.
      if (const ObjCInterfaceDecl *Implemented = Code->getClassInterface();
          Implemented && Implemented->hasDefinition())
        Classes.add(*Implemented->getDefinition());
    } else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D)) {
      addConstructorFacts(*Constructor, Where, Result.Facts);
    } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&D)) {
      addAssertionFacts(*Assertion, Where, Result.Facts);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      Hardware.addVariable(*Variable);
    }
    if (isa<FunctionDecl, VarDecl>(D))
      Exports.visit(cast<DeclaratorDecl>(D));
  });
  Classes.skipLostClasses();
  Hardware.addFixedAddresses(*Macros, Unit.MainText);
  Exports.finish(Context.getSourceManager(), Where, Result);
}

std::unique_ptr<Pass> makeRecordsPass() {
  return std::make_unique<RecordsPass>();
}

} // namespace padlint
