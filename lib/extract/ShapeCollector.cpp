// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/ShapeCollector.h"

#include "ast/Names.h"
#include "compat/Compat.h"
#include "extract/Pointers.h"
#include "model/Encoding.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace padlint {

uint64_t likenessOf(QualType Type, const ASTContext &Context) {
  // Any pointer reads as another, and any integer as another of its size.
  return stableHash(Type->hasPointerRepresentation(), Type->isFloatingType(),
                    bytesOf(Type, Context).value_or(0));
}

SmallVector<QualType> typeArguments(const Decl &D) {
  const TemplateArgumentList *List = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    List = &Class->getTemplateArgs();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    List = &Variable->getTemplateArgs();
  else if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    List = Function->getTemplateSpecializationArgs();
  if (!List)
    return {};

  SmallVector<QualType> Types;
  for (const TemplateArgument &Each : List->asArray())
    for (const TemplateArgument &One : Each.getKind() == TemplateArgument::Pack
                                           ? Each.getPackAsArray()
                                           : ArrayRef(Each))
      if (One.getKind() == TemplateArgument::Type)
        Types.push_back(One.getAsType());
  return Types;
}

SmallVector<const clang::Type *> namedTypes(ArrayRef<QualType> Types) {
  llvm::SetVector<const clang::Type *, SmallVector<const clang::Type *>> Found;
  auto Add = [&](QualType Type) {
    if (!Type.isNull())
      Found.insert(Type.getCanonicalType()->getBaseElementTypeUnsafe());
  };
  llvm::for_each(Types, Add);
  for (size_t Next = 0; Next < Found.size();) {
    const clang::Type *Type = Found[Next++];
    Add(Type->getPointeeType());
    if (const RecordDecl *Record = Type->getAsRecordDecl())
      llvm::for_each(typeArguments(*Record), Add);
    if (const auto *Function = dyn_cast<FunctionType>(Type))
      Add(Function->getReturnType());
    if (const auto *Prototype = dyn_cast<FunctionProtoType>(Type))
      llvm::for_each(Prototype->param_types(), Add);
  }
  return Found.takeVector();
}

SymbolKey ShapeCollector::keyOf(const RecordDecl &Record) {
  if (Seen.insert(Record.getCanonicalDecl()).second)
    Pending.push_back(&Record);
  return Keys.keyOf(Record);
}

SymbolKey ShapeCollector::addIndirect(StringRef Name,
                                      ArrayRef<SymbolKey> Named) {
  if (llvm::none_of(Named, std::identity()))
    return 0;
  Shape Result{stableHash(Named), Shape::Indirect, Name.str()};
  for (const SymbolKey Key : Named)
    Result.Parts.push_back({.Pointee = Key});
  Out.Shapes.emplace(stableHash(Result), Result);
  return Result.Key;
}

SymbolKey ShapeCollector::makeKey(const clang::Type &Type) {
  if (const RecordDecl *Record = Type.getAsRecordDecl())
    return keyOf(*Record);
  if (const auto *Atomic = dyn_cast<AtomicType>(&Type))
    return keyOf(Atomic->getValueType());
  if (const auto *Function = dyn_cast<FunctionType>(&Type)) {
    SmallVector<SymbolKey> Named{0, keyBehind(Function->getReturnType())};
    if (const auto *Prototype = dyn_cast<FunctionProtoType>(Function))
      for (const QualType Parameter : Prototype->param_types())
        Named.push_back(keyBehind(Parameter));
    return addIndirect("function", Named);
  }
  return addIndirect("pointer", keyOf(Type.getPointeeType()));
}

SymbolKey ShapeCollector::keyOf(QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return 0;
  const clang::Type *Element =
      Type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (isa<BuiltinType>(Element))
    return 0;
  if (const auto Found = Known.find(Element); Found != Known.end())
    return Found->second;
  const SymbolKey Key = makeKey(*Element);
  return Known[Element] = Key;
}

SymbolKey ShapeCollector::keyBehind(QualType Type) {
  return keyOf(Type.isNull() || Type->getPointeeType().isNull()
                   ? Type
                   : Type->getPointeeType());
}

SymbolKey ShapeCollector::keyOfSignature(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || Method->isStatic())
    return keyOf(Function.getType());
  return addIndirect("method",
                     {keyOf(*Method->getParent()), keyOf(Function.getType())});
}

Shape::Part ShapeCollector::describe(QualType Type) {
  const QualType Element =
      Uses.context().getBaseElementType(Type).getAtomicUnqualifiedType();
  Shape::Part Part{.IsArray = Type->isArrayType()};
  if (Element->isRecordType()) {
    Part.Likeness = Part.Nested = keyOf(Element);
  } else {
    Part.Pointee = keyBehind(Element);
    Part.Likeness = likenessOf(Element, Uses.context());
  }
  return Part;
}

/// A class of the standard library is known by its contract: it holds objects
/// of its type arguments, either in place or behind pointers.
void ShapeCollector::describeArguments(const RecordDecl &Definition,
                                       Shape &Into) {
  const std::vector<const RecordDecl *> Held = recordsWithin(Definition);
  for (const QualType Type : typeArguments(Definition))
    if (llvm::is_contained(Held, recordOf(Type)))
      Into.Parts.push_back(describe(Type));
    else if (const SymbolKey Key = keyBehind(Type))
      Into.Parts.push_back({.Pointee = Key});
}

/// Clang's figures serve here only to hold fields in place.
static bool hasTailPadding(const RecordDecl &Definition,
                           const ASTContext &Context) {
  if (Definition.field_empty())
    return false;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Definition);
  const FieldDecl &Last = *llvm::to_vector(Definition.fields()).back();
  const uint64_t Bits =
      Last.isBitField()
          ? compat::bitWidth(Last)
          : bytesOf(Last.getType(), Context).value_or(0) * ByteBits;
  return Layout.getFieldOffset(Last.getFieldIndex()) + Bits <
         static_cast<uint64_t>(Context.toBits(Layout.getSize()));
}

Shape ShapeCollector::describe(const RecordDecl &Record) {
  Shape Result{Keys.keyOf(Record), Shape::Opaque,
               qualifiedName(Record, /*WithArguments=*/false)};
  const RecordDecl *Definition = Record.getDefinition();
  if (!Definition || !Definition->isCompleteDefinition() ||
      Definition->isInvalidDecl() || Definition->isDependentType())
    return Result;

  Result.Is = Definition->isUnion() ? Shape::Union : Shape::Struct;
  if (isStandard(*Definition)) {
    describeArguments(*Definition, Result);
    return Result;
  }
  const ASTContext &Context = Uses.context();
  const SourceLocation Loc = writtenDefinition(*Definition).getLocation();
  if (Where.authorOf(Loc) <= Authorship::Macro) {
    Result.Where = Where.locate(Loc);
    Result.Site = Uses.siteOf(Definition).value_or(0);
  }
  Result.HasTailPadding = hasTailPadding(*Definition, Context);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Definition))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Result.Parts.emplace_back(describe(Base.getType())).IsBase = true;
  FieldNamer Name;
  for (const FieldDecl *Member : Definition->fields())
    Result.Parts.emplace_back(describe(Member->getType())).Name = Name(*Member);
  return Result;
}

void ShapeCollector::finish() {
  while (!Pending.empty()) {
    const RecordDecl &Next = *Pending.back();
    Pending.pop_back();
    Shape Described = describe(Next);
    const uint64_t Id = stableHash(Described);
    Out.Shapes.emplace(Id, std::move(Described));
  }
}

} // namespace padlint
