// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/References.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace padlint {

namespace {

class ReferenceFinder : public RecursiveASTVisitor<ReferenceFinder> {
public:
  explicit ReferenceFinder(ReferenceVisitor Visit) : Visit(Visit) {}

  // RecursiveASTVisitor chooses these names, and finds them by hiding its own.
  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
  static bool shouldVisitTemplateInstantiations() { return true; }
  bool VisitTagTypeLoc(TagTypeLoc Use) {
    return add(Use.getNameLoc(), Use.getType()->getAsTagDecl(), Use.getType());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Use) {
    return add(Use.getNameLoc(), Use.getTypePtr()->getDecl(), Use.getType());
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc Use) {
    return add(Use.getTemplateNameLoc(),
               Use.getTypePtr()->getTemplateName().getAsTemplateDecl(),
               Use.getType());
  }
  bool VisitTypedefNameDecl(TypedefNameDecl *Alias) {
    return add(Alias->getLocation(), Alias, Alias->getUnderlyingType());
  }
  bool VisitDeclRefExpr(DeclRefExpr *Use) {
    return add(Use->getLocation(), Use->getDecl(), Use->getType());
  }
  bool VisitMemberExpr(MemberExpr *Use) {
    return add(Use->getMemberLoc(), Use->getMemberDecl(),
               Use->getBase()->getType());
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *Use) {
    const QualType Measured = Use->getTypeOfArgument();
    return add(Use->getOperatorLoc(), Measured->getAsRecordDecl(), Measured);
  }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

private:
  bool add(SourceLocation Loc, const NamedDecl *Named, QualType Type) const {
    if (Named && Loc.isValid() && !Type.isNull())
      Visit(Loc, *Named, Type);
    return true;
  }

  ReferenceVisitor Visit;
};

} // namespace

void walkReferences(const Decl &D, ReferenceVisitor Visit) {
  ReferenceFinder(Visit).TraverseDecl(const_cast<Decl *>(&D));
}

} // namespace padlint
