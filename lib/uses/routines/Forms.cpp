// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/routines/Forms.h"
#include "uses/Pointers.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace padlint {

static QualType elementOf(QualType Type) {
  const QualType Element(Type->getBaseElementTypeUnsafe(), 0);
  const auto *Atomic = Element->getAs<AtomicType>();
  return Atomic ? Atomic->getValueType() : Element;
}

static bool isAddress(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType() ||
         Type->isBlockPointerType() || Type->isMemberFunctionPointerType();
}

const RecordDecl *recordBehind(QualType Type) {
  const QualType Element = elementOf(Type);
  return (isAddress(Element) ? elementOf(Element->getPointeeType()) : Element)
      ->getAsRecordDecl();
}

std::optional<Holder> holderOfAddress(QualType Object,
                                      const ASTContext &Context) {
  const QualType Element = elementOf(Object);
  if (Element->isRecordType())
    return Holder{.Is = Form::Record};
  if (Element->isVoidType())
    return Holder{.Is = Form::Void};
  if (Element->isFunctionType())
    return Holder{.Is = Form::Function};
  if (Element->isArithmeticType() || Element->isEnumeralType() ||
      Element->isVectorType())
    return Holder{
        .Size = static_cast<unsigned>(bytesOf(Element, Context).value_or(1)),
        .Is = Form::Data};
  const std::optional<Holder> Inner =
      isAddress(Element) ? holderOf(Element, Context) : std::nullopt;
  return Inner && Inner->Is != Form::Record
             ? std::optional(Holder{.Is = Form::Indirect})
             : std::nullopt;
}

std::optional<Holder> holderOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType())
    return std::nullopt;
  const QualType Element = elementOf(Type);
  if (isAddress(Element))
    return holderOfAddress(Element->getPointeeType(), Context);
  if (Element->isRecordType())
    return Holder{.Is = Form::Record};
  if (Element->isBuiltinType() && Element->isIntegerType() &&
      Context.getTypeSize(Element) >=
          Context.getTargetInfo().getPointerWidth(LangAS::Default))
    return Holder{.Is = Form::Integer};
  return std::nullopt;
}

} // namespace padlint
