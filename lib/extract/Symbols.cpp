// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Symbols.h"

#include "model/Encoding.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Index/USRGeneration.h"

using namespace clang;

namespace padlint {

SymbolKey Symbols::keyOf(const Decl &D) {
  const Decl *First = D.getCanonicalDecl();
  const auto [Entry, IsNew] = Known.try_emplace(First);
  if (!IsNew)
    return Entry->second;

  // A message goes to every method with its selector, whatever the class.
  if (const auto *Method = dyn_cast<ObjCMethodDecl>(First))
    return Entry->second = stableHash(Method->getSelector().getAsString());

  // A USR is the same for all the unnamed records of one scope, and holds only
  // the last part of a file's path.
  SmallString<128> USR;
  const bool HasUSR = !index::generateUSRForDecl(First, USR);
  const auto *Tag = dyn_cast<TagDecl>(First);
  const auto *Value = dyn_cast<ValueDecl>(First);
  Location Place;
  if (!HasUSR || (Tag && !Tag->hasNameForLinkage()))
    Place = Where.locate(First->getLocation());
  else if (Value && !Value->isExternallyVisible())
    Place.File = Where.locate(First->getLocation()).File;
  return Entry->second = stableHash(std::string(USR), Place);
}

static std::string unqualifiedName(const NamedDecl &D) {
  const auto *Tag = dyn_cast<TagDecl>(&D);
  if (Tag && Tag->getTypedefNameForAnonDecl())
    return Tag->getTypedefNameForAnonDecl()->getNameAsString();
  return isa<CXXConstructorDecl>(D)
             ? cast<CXXRecordDecl>(D.getDeclContext())->getNameAsString()
             : D.getNameAsString();
}

std::string plainName(const NamedDecl &D) {
  std::string Name = unqualifiedName(D);
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (StringRef Rest = Name;
      Function && Function->getBuiltinID() && Rest.consume_front("__builtin_"))
    return Rest.str();
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (isa<NamespaceDecl, RecordDecl>(Scope) && !Scope->isInlineNamespace())
      if (const std::string Outer = unqualifiedName(*cast<NamedDecl>(Scope));
          !Outer.empty())
        Name.insert(0, Outer + "::");
  return Name;
}

bool isStandard(const Decl &D) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  // The iterators of libstdc++ are in a namespace of its own.
  return Outermost &&
         (Outermost->getName() == "std" ||
          Outermost->getName() == "__gnu_cxx") &&
         D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

} // namespace padlint
