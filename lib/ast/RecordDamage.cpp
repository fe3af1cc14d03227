// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/RecordDamage.h"
#include "ast/Names.h"
#include "ast/Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// The part of \p Member in which an error leaves the layout as it is.
static SourceRange harmlessPartOf(const Decl &Member, bool LacksSDK) {
  const FunctionDecl *Function = Member.getAsFunction();
  if (isa<StaticAssertDecl>(Member) ||
      (Function && Function->doesThisDeclarationHaveABody()))
    return Member.getSourceRange();
  if (!LacksSDK || Member.isImplicit())
    return {};
  if (Function || isa<VarDecl, FriendDecl, TagDecl>(Member))
    return Member.getSourceRange();
  const auto *Field = dyn_cast<FieldDecl>(&Member);
  const Expr *Value = Field ? Field->getInClassInitializer() : nullptr;
  return Value ? Value->getSourceRange() : SourceRange();
}

SmallVector<const ParseError *> findLayoutErrors(const RecordDecl &Definition,
                                                 const ParseErrors &Errors) {
  const RecordDecl &Written = writtenDefinition(Definition);
  SmallVector<const ParseError *> Found(
      llvm::make_pointer_range(Errors.within(Written.getSourceRange())));
  if (!Found.empty())
    for (const Decl *Member : Written.decls())
      for (const ParseError &E :
           Errors.within(harmlessPartOf(*Member, Errors.AreExpected)))
        llvm::erase(Found, &E);
  return Found;
}

Error checkDefinition(const RecordDecl &Definition, const ParseErrors &Errors) {
  const RecordDecl &Written = writtenDefinition(Definition);
  const SourceLocation Brace = Written.getBraceRange().getBegin();
  const SmallVector<const ParseError *> Found =
      findLayoutErrors(Definition, Errors);
  // Before the brace, or in a macro, it may be about packing.
  if (!Found.empty() &&
      (!Errors.AreExpected || Brace.isMacroID() || Found.front()->Loc < Brace))
    return fail(Errors.quote(*Found.front()));

  // Without its header, a macro after the closing brace is taken for a
  // variable.
  const auto *Next = dyn_cast_or_null<VarDecl>(declaredWith(Written));
  if (Errors.MissedHeader && Next &&
      (Next->getName().contains_insensitive("pack") ||
       Next->getName().contains_insensitive("align")))
    return fail(because(Code::UnknownMacro, Next->getName()));
  return Definition.isInvalidDecl() && !Errors.AreExpected
             ? fail(Code::InvalidRecord)
             : Error::success();
}

} // namespace padlint
