// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include <deque>

using namespace clang;

namespace padlint {

void walkDeclarations(const ASTContext &Context, bool SystemHeaders,
                      llvm::function_ref<void(const Decl &)> Visit) {
  const SourceManager &Sources = Context.getSourceManager();
  std::deque<const Decl *> Pending{Context.getTranslationUnitDecl()};
  llvm::DenseSet<const Decl *> Seen;
  auto Add = [&](const Decl *D) {
    if (D && Seen.insert(D).second)
      Pending.push_back(D);
  };

  for (; !Pending.empty(); Pending.pop_front()) {
    const Decl *D = Pending.front();
    Visit(*D);
    if (const auto *Friend = dyn_cast<FriendDecl>(D))
      Add(Friend->getFriendDecl());
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      Add(Template->getTemplatedDecl());
    if (const auto *Template = dyn_cast<ClassTemplateDecl>(D))
      llvm::for_each(Template->specializations(), Add);
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      llvm::for_each(Template->specializations(), Add);
    // The instantiations of a user's specialization may hang from a system
    // header's template.
    if (const auto *Partial =
            dyn_cast<ClassTemplatePartialSpecializationDecl>(D))
      Add(Partial->getSpecializedTemplate());

    // What a precompiled preamble holds is loaded only as it is needed.
    if (const auto *Scope = dyn_cast<DeclContext>(D))
      for (const Decl *Member : Scope->noload_decls())
        if (!isa<FieldDecl, ParmVarDecl, EnumConstantDecl>(Member) &&
            (SystemHeaders || !Scope->isFileContext() ||
             !Sources.isInSystemHeader(Member->getLocation())))
          Add(Member);
  }
}

} // namespace padlint
