// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/Collect.h"
#include "frontend/ObjCModel.h"
#include "frontend/OrderFacts.h"
#include "frontend/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"

using namespace clang;

namespace padlint {

Program collect(ASTContext &Context, const ParseErrors &Errors,
                const CollectOptions &Options) {
  Program Result;
  Places Where(Context.getSourceManager(), Options.Root);
  RecordModeller Records(Context, Where, Errors, Options.SystemHeaders, Result);
  ObjCModeller Classes(Context, Where, Errors, Records, Result);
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
      if (Record->isDependentType() ? !Record->isInvalidDecl()
                                    : Records.add(*Record).has_value())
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
    }
  });
  return Result;
}

} // namespace padlint
