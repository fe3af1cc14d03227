// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ClassTraits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace padlint {

static bool ownsTailPadding(const CXXRecordDecl &Class) {
  switch (Class.getASTContext()
              .getTargetInfo()
              .getCXXABI()
              .getTailPaddingUseRules()) {
  case TargetCXXABI::AlwaysUseTailPadding:
    return false;
  case TargetCXXABI::UseTailPaddingUnlessPOD03:
    return Class.isPOD();
  case TargetCXXABI::UseTailPaddingUnlessPOD11:
    return Class.isTrivial() && Class.isCXX11StandardLayout();
  }
  llvm_unreachable("unknown rule for tail padding");
}

ClassTraits describeTraits(const CXXRecordDecl &Class) {
  ClassTraits Traits;
  Traits.Empty = Class.isEmpty();
  Traits.Polymorphic = Class.isPolymorphic();
  Traits.POD = Class.isPOD();
  Traits.OwnsTailPadding = ownsTailPadding(Class);
  Traits.AddsVirtualFunction =
      Class.isPolymorphic() &&
      llvm::any_of(Class.methods(), [](const CXXMethodDecl *Method) {
        return Method->isVirtual() && !Method->isConsteval() &&
               !Method->size_overridden_methods();
      });
  Traits.EmptyBases = Class.hasAttr<EmptyBasesAttr>();
  Traits.DeclaresConstructorOrDestructor =
      Class.hasUserDeclaredConstructor() || Class.hasUserDeclaredDestructor();
  Traits.VtorDisp = static_cast<VtorDispMode>(Class.getMSVtorDispMode());
  return Traits;
}

std::vector<const CXXRecordDecl *>
findOverriddenBases(const CXXRecordDecl &Class) {
  llvm::SetVector<const CXXMethodDecl *> Reached;
  for (const CXXMethodDecl *Method : Class.methods())
    if (!isa<CXXDestructorDecl>(Method) && !Method->isPureVirtual())
      Reached.insert(Method->begin_overridden_methods(),
                     Method->end_overridden_methods());

  llvm::SetVector<const CXXRecordDecl *> Introducers;
  size_t Next = 0;
  while (Next < Reached.size()) {
    const CXXMethodDecl *Method = Reached[Next++];
    Reached.insert(Method->begin_overridden_methods(),
                   Method->end_overridden_methods());
    if (!Method->size_overridden_methods())
      Introducers.insert(Method->getParent());
  }
  return {Introducers.begin(), Introducers.end()};
}

} // namespace padlint
