// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Types.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace padlint {

const RecordDecl *recordOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const RecordDecl *Record = Element->getAsRecordDecl();
  if (const auto *Instance =
          Record ? nullptr : Element->getAs<TemplateSpecializationType>())
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Instance->getTemplateName().getAsTemplateDecl()))
      Record = Template->getTemplatedDecl();
  return Record && !Record->isInvalidDecl() ? Record->getDefinition() : nullptr;
}

std::vector<const RecordDecl *> recordsWithin(QualType Type) {
  const RecordDecl *Outer = recordOf(Type);
  return Outer ? recordsWithin(*Outer) : std::vector<const RecordDecl *>();
}

std::vector<const RecordDecl *> recordsWithin(const RecordDecl &Outer) {
  llvm::SetVector<const RecordDecl *> Found;
  auto Add = [&](QualType Part) {
    if (const RecordDecl *Record = recordOf(Part))
      Found.insert(Record);
  };
  Found.insert(&Outer);
  size_t Next = 0;
  while (Next < Found.size()) {
    const RecordDecl *Record = Found[Next++];
    for (const FieldDecl *Member : Record->fields())
      Add(Member->getType());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Add(Base.getType());
  }
  return {Found.begin(), Found.end()};
}

} // namespace padlint
