// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/StoredTypes.h"
#include "ast/TypeModel.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace padlint {

StoredTypes::StoredTypes(const ParsedUnit &Unit, Places &Where, Program &Into)
    : Unit(Unit), Records(Unit, Where, Into), Out(Into) {}

/// Whether all the data of \p Record is arrays of bytes.
static bool isRawBytes(const RecordDecl &Record) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Parent : Class->bases())
      if (!isRawBytes(*Parent.getType()->getAsCXXRecordDecl()))
        return false;
  return llvm::all_of(Record.fields(), [](const FieldDecl *Member) {
    if (const RecordDecl *Inner = Member->getType()->getAsRecordDecl())
      return isRawBytes(*Inner);
    const clang::Type *Element = Member->getType()->getBaseElementTypeUnsafe();
    return Member->getType()->isArrayType() &&
           (Element->isCharType() || Element->isStdByteType());
  });
}

/// The record that \p Instance is storage for, and how many of it: its first
/// argument, if its bytes are aligned for that, and as many as one or as the
/// next argument needs.
static std::pair<const RecordDecl *, uint64_t>
findElement(const ClassTemplateSpecializationDecl &Instance, CharUnits Size,
            CharUnits Align) {
  const ASTContext &Context = Instance.getASTContext();
  const ArrayRef<TemplateArgument> Arguments =
      Instance.getTemplateArgs().asArray();
  if (Arguments.empty() || Arguments[0].getKind() != TemplateArgument::Type ||
      Instance.isEmpty())
    return {};
  const QualType Element = Arguments[0].getAsType();
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class || Element->isIncompleteType() || Class->isInvalidDecl() ||
      Class->isEmpty() || !isRawBytes(Instance) ||
      Align != Context.getTypeAlignInChars(Element))
    return {};
  const int64_t Count =
      Arguments.size() > 1 &&
              Arguments[1].getKind() == TemplateArgument::Integral
          ? Arguments[1].getAsIntegral().getLimitedValue(INT32_MAX)
          : 1;
  if (Size != Context.getTypeSizeInChars(Element) * Count)
    return {};
  return {Class, Count};
}

void StoredTypes::findBuffers(const RecordDecl &Outermost) {
  SmallVector<const RecordDecl *> Pending{&Outermost};
  while (!Pending.empty()) {
    const auto *Next = dyn_cast_or_null<CXXRecordDecl>(Pending.pop_back_val());
    const std::optional<RecordId> Id = Next && Searched.insert(Next).second
                                           ? Records.add(*Next)
                                           : std::nullopt;
    if (!Id)
      continue;
    for (const FieldDecl *Member : Next->fields())
      Pending.push_back(recordOf(Member->getType()));
    for (const CXXBaseSpecifier &Parent : Next->bases())
      Pending.push_back(recordOf(Parent.getType()));
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Next);
    if (!Instance)
      continue;
    const ASTRecordLayout &Bytes = Unit.Context.getASTRecordLayout(Instance);
    const auto [Element, Count] =
        findElement(*Instance, Bytes.getSize(), Bytes.getAlignment());
    if (const std::optional<RecordId> Held =
            Element ? Records.add(*Element) : std::nullopt) {
      Out.Buffers[*Id] = {*Held, Count};
      Pending.push_back(Element);
    }
  }
}

std::optional<Type> StoredTypes::describe(QualType Written) {
  if (Written.isNull() || Written->isDependentType() ||
      Written->isIncompleteType() || Written->isFunctionType() ||
      Written->isSizelessType() || Written->isVariableArrayType() ||
      Written->isObjCObjectType() || Written->isUndeducedType())
    return std::nullopt;
  return describeType(Written, Unit.Context, Unit.Errors,
                      [&](const RecordDecl &Record) {
                        findBuffers(*Record.getDefinition());
                        return Records.add(Record);
                      });
}

} // namespace padlint
