// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns Objective-C classes into the plain model.

#ifndef PADLINT_AST_OBJCMODEL_H
#define PADLINT_AST_OBJCMODEL_H

#include "ast/ObjCDamage.h"
#include "ast/RecordModel.h"

namespace clang {
class ObjCInterfaceDecl;
class ObjCIvarDecl;
} // namespace clang

namespace padlint {

/// Code for a class is emitted at its @end, with what is known of its
/// superclasses at that point. So a class has one *view* for each point from
/// which it is seen, and the finished AST holds only the last.
class ObjCModeller {
public:
  ObjCModeller(const clang::ASTContext &Context, Places &Where,
               const ParseErrors &Errors, RecordModeller &Records,
               Program &Into)
      : Context(Context), Where(Where), Errors(Errors), Records(Records),
        Out(Into), Damage(Context, Errors) {}

  /// Adds the view of \p Class that counts: the one at its @implementation if
  /// that is in sight, and else the last.
  void add(const clang::ObjCInterfaceDecl &Class);

  /// Notes the classes that are in the text and not in the AST.
  void skipLostClasses();

private:
  struct View {
    Record Class;
    /// Parallel to the fields. Null where a section closes.
    std::vector<const clang::ObjCIvarDecl *> Ivars;
  };

  // An invalid \p Point is the end of the file.
  bool isVisible(clang::SourceLocation Loc, clang::SourceLocation Point) const;
  Record describeHeader(const clang::ObjCInterfaceDecl &Class);
  Expected<View> describe(const clang::ObjCInterfaceDecl &Class,
                          clang::SourceLocation Point);
  Error addSection(ArrayRef<const clang::ObjCIvarDecl *> Ivars,
                   clang::SourceRange Braces, Ivar Section, FieldNamer &Name,
                   View &Into);
  Expected<RecordId> viewAt(const clang::ObjCInterfaceDecl &Class,
                            clang::SourceLocation Point);
  Expected<RecordId> compiledView(const clang::ObjCInterfaceDecl &Class);
  RecordId intern(const Record &Class);
  ObservedLayout askClang(const clang::ObjCInterfaceDecl &Class,
                          const View &Last) const;

  const clang::ASTContext &Context;
  Places &Where;
  const ParseErrors &Errors;
  RecordModeller &Records;
  Program &Out;
  DamageFinder Damage;
  llvm::DenseMap<const clang::ObjCInterfaceDecl *, RecordId> CompiledViews;
};

} // namespace padlint

#endif // PADLINT_AST_OBJCMODEL_H
