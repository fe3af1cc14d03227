// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/routines/ShapeCollector.h"
#include "ast/Names.h"
#include "compat/Compat.h"
#include "uses/Pointers.h"
#include "uses/routines/Forms.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace padlint {

Shape::Part ShapeCollector::describe(QualType Type) {
  const ASTContext &Context = Uses.context();
  const QualType Element = Context.getBaseElementType(Type);
  Shape::Part Part;
  Part.IsArray = Type->isArrayType();
  if (const RecordDecl *Record = recordBehind(Element)) {
    (Element->isRecordType() ? Part.Nested : Part.Pointee) =
        Keys.keyOf(*Record);
    Pending.push_back(Record);
  }
  if (!Part.Nested)
    Part.Size = bytesOf(Element, Context).value_or(0);

  // Any pointer reads as another, and any integer as another of its size.
  SymbolKey Kind = Keys.keyOf(Element);
  if (Element->hasPointerRepresentation())
    Kind = 0;
  else if (Element->isIntegralOrEnumerationType())
    Kind = Part.Size;
  Part.Likeness = stableHash(Kind, Part.IsArray);
  return Part;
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

void ShapeCollector::addDefinition(const RecordDecl &Definition) {
  const ASTContext &Context = Uses.context();
  Shape Result;
  Result.Key = Keys.keyOf(Definition);
  Result.Name = qualifiedName(Definition, /*WithArguments=*/false);
  Result.Site = Uses.siteOf(&Definition).value_or(0);
  Result.IsUnion = Definition.isUnion();
  Result.IsInHeader =
      !Context.getSourceManager().isInMainFile(Definition.getLocation());
  Result.HasTailPadding = hasTailPadding(Definition, Context);
  Result.Align =
      Context.getASTRecordLayout(&Definition).getAlignment().getQuantity();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Definition))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Result.Parts.emplace_back(describe(Base.getType())).IsBase = true;
  FieldNamer Name;
  for (const FieldDecl *Member : Definition.fields())
    Result.Parts.emplace_back(describe(Member->getType())).Name = Name(*Member);
  const uint64_t Id = stableHash(Result);
  Out.Shapes.emplace(Id, std::move(Result));
}

void ShapeCollector::add(const RecordDecl &Record) {
  Pending.push_back(&Record);
  while (!Pending.empty())
    if (const RecordDecl *Definition = Pending.pop_back_val()->getDefinition();
        Definition && Definition->isCompleteDefinition() &&
        !Definition->isInvalidDecl() && !Definition->isDependentType() &&
        Seen.insert(Definition).second)
      addDefinition(*Definition);
}

} // namespace padlint
