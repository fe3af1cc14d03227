// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/routines/Symbols.h"
#include "ast/Names.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace padlint {

SymbolKey Symbols::keyOf(ArrayRef<TemplateArgument> Arguments) {
  SymbolKey Key = 0;
  for (const TemplateArgument &Argument : Arguments) {
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      Key = stableHash(Key, keyOf(Argument.getAsType()));
      break;
    case TemplateArgument::Declaration:
      Key = stableHash(Key, keyOf(*Argument.getAsDecl()));
      break;
    case TemplateArgument::Integral:
      Key = stableHash(Key, Argument.getAsIntegral().getLimitedValue());
      break;
    case TemplateArgument::Pack:
      Key = stableHash(Key, keyOf(Argument.getPackAsArray()));
      break;
    default:
      // Instantiations that differ only here are followed as one.
      break;
    }
  }
  return Key;
}

SymbolKey Symbols::makeKey(const NamedDecl &Name) {
  if (const auto *Method = dyn_cast<ObjCMethodDecl>(&Name))
    return stableHash(Decl::ObjCMethod, Method->getSelector().getAsString());
  const auto *Function = dyn_cast<FunctionDecl>(&Name);
  const auto *Variable = dyn_cast<VarDecl>(&Name);
  const auto *Tag = dyn_cast<TagDecl>(&Name);
  if ((Function && Function->isExternC()) ||
      (Variable && Variable->isExternC()))
    return stableHash(Name.getNameAsString());
  if (const auto *Field = dyn_cast<FieldDecl>(&Name))
    return keyOfField(keyOf(*cast<Decl>(Field->getDeclContext())),
                      nameOfField(*Field));

  // A header's record is the same from C, where tags do not nest, and from C++.
  const NamedDecl *Named = Tag && Tag->getTypedefNameForAnonDecl()
                               ? Tag->getTypedefNameForAnonDecl()
                               : &Name;
  SymbolKey Key = stableHash(
      Tag != nullptr, Named->getIdentifier() ? Named->getName().str() : "",
      Named->getDeclName().getNameKind(),
      Function ? Function->getOverloadedOperator() : OO_None);
  const DeclContext *Scope = Name.getDeclContext()->getRedeclContext();
  const bool IsLocal = Scope->isFunctionOrMethod();
  if (const auto *Outer = dyn_cast<NamedDecl>(Scope))
    Key = stableHash(Key, keyOf(*Outer));
  if (IsLocal || (!Function && !Named->getIdentifier()))
    Key = stableHash(Key, Where.locate(Name.getLocation()));
  else if (!Tag && !Name.isExternallyVisible())
    Key = stableHash(Key, Where.locate(Name.getLocation()).File);

  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Name))
    return stableHash(Key, keyOf(Instance->getTemplateArgs().asArray()));
  if (!Function)
    return Key;
  // Not the result's type, which may be local to the function itself.
  for (const ParmVarDecl *Parameter : Function->parameters())
    Key = stableHash(Key, keyOf(Parameter->getType()));
  const TemplateArgumentList *Arguments =
      Function->getTemplateSpecializationArgs();
  return Arguments ? stableHash(Key, keyOf(Arguments->asArray())) : Key;
}

SymbolKey Symbols::keyOf(const Decl &D) {
  const Decl *First = D.getCanonicalDecl();
  // The entry also ends a cycle, as through a tag that a prototype declares.
  if (const auto [Found, IsNew] = Known.try_emplace(First, 1); !IsNew)
    return Found->second;
  const auto *Name = dyn_cast<NamedDecl>(First);
  const SymbolKey Key =
      Name ? makeKey(*Name) : stableHash(Where.locate(D.getLocation()));
  return Known[First] = Key;
}

SymbolKey Symbols::makeKey(const clang::Type &Type) {
  if (const TagDecl *Tag = Type.getAsTagDecl())
    return keyOf(*Tag);
  if (const auto *Builtin = dyn_cast<BuiltinType>(&Type))
    return stableHash(Builtin->getKind());
  SymbolKey Key = stableHash(Type.getTypeClass());
  if (const auto *Array = dyn_cast<clang::ArrayType>(&Type))
    return stableHash(Key, keyOf(Array->getElementType()));
  if (const auto *Function = dyn_cast<FunctionProtoType>(&Type)) {
    for (const QualType Parameter : Function->param_types())
      Key = stableHash(Key, keyOf(Parameter));
    return stableHash(Key, keyOf(Function->getReturnType()));
  }
  return Type.getPointeeType().isNull()
             ? Key
             : stableHash(Key, keyOf(Type.getPointeeType()));
}

SymbolKey Symbols::keyOf(QualType Type) {
  const clang::Type *Plain = Type.getCanonicalType().getTypePtr();
  if (const auto Found = Known.find(Plain); Found != Known.end())
    return Found->second;
  const SymbolKey Key = makeKey(*Plain);
  return Known[Plain] = Key;
}

} // namespace padlint
