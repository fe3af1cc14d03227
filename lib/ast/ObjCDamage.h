// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Accounts for every ivar and property in the text of a class, after a parse
/// that had errors or lacked headers.

#ifndef PADLINT_AST_OBJCDAMAGE_H
#define PADLINT_AST_OBJCDAMAGE_H

#include "ast/Gaps.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class ObjCImplementationDecl;
class ObjCInterfaceDecl;
class ObjCIvarDecl;
} // namespace clang

namespace padlint {

class ParseErrors;

struct ClassDamage {
  /// Why the real class may have more ivars than the sure ones.
  std::vector<Reason> Omissions;
  /// Those that the real class may lack, or have with another size.
  llvm::SmallPtrSet<const clang::ObjCIvarDecl *, 4> Unsure;
};

/// One object serves one translation unit.
class DamageFinder {
public:
  DamageFinder(const clang::ASTContext &Context, const ParseErrors &Errors);

  /// \p Code is the @implementation of \p Class, if that is in sight; only then
  /// do properties count.
  ClassDamage find(const clang::ObjCInterfaceDecl &Class,
                   const clang::ObjCImplementationDecl *Code) const;

  /// The classes whose @implementation an error swallowed or an #if skipped,
  /// with its start.
  const auto &lostClasses() const { return Lost; }

private:
  std::vector<std::pair<StringRef, clang::SourceLocation>> Lost;
  const ParseErrors &Errors;
  /// By class: its extensions in the files with errors or undecided groups.
  llvm::StringMap<SmallVector<clang::SourceLocation, 1>> Extensions;
};

} // namespace padlint

#endif // PADLINT_AST_OBJCDAMAGE_H
