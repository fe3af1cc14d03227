// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/TypeLayout.h"
#include "rules/LayoutEngine.h"

namespace padlint {

static Extent layOutMemberPointer(const Type &Ty, const Target &Platform) {
  const bool ToFunction = Ty.Core == Type::FunctionMemberPointer;
  const Extent &Pointer = Platform.pointer();
  if (!Platform.Microsoft)
    return {Pointer.Size * (ToFunction ? 2 : 1), Pointer.Align};

  const auto Model = static_cast<Inheritance>(Ty.Value);
  const uint64_t Adjustments = (ToFunction && Model >= Inheritance::Multiple) +
                               (Model >= Inheritance::Virtual) +
                               (Model == Inheritance::Unspecified);
  const Extent &Int = Platform.scalar(Scalar::Int);
  Extent Result = ToFunction ? Pointer : Int;
  Result.Size += Adjustments * Int.Size;
  if (Platform.is64Bit())
    Result.Size = alignTo(Result.Size, Result.Align);
  else if (Adjustments)
    Result.Align = 64;
  return Result;
}

static TypeLayout layOutCore(const Type &Ty, const Target &Platform,
                             LayoutEngine &Engine) {
  switch (Ty.Core) {
  case Type::Builtin:
  case Type::Enum:
    return {Platform.scalar(static_cast<Scalar>(Ty.Value))};
  case Type::Record: {
    const Layout &Nested = Engine.layout(Ty.Value);
    const bool Aligned = Engine.record(Ty.Value).Attributes.ExplicitAlign;
    return {{Nested.Size, Nested.Align},
            Aligned ? AlignedBy::Record : AlignedBy::Nothing};
  }
  case Type::BitInt: {
    const uint64_t Align = std::clamp<uint64_t>(
        llvm::PowerOf2Ceil(Ty.Value), ByteBits, Platform.MaxBitIntAlign);
    return {{alignTo(Ty.Value, Align), Align}};
  }
  case Type::DataMemberPointer:
  case Type::FunctionMemberPointer:
    return {layOutMemberPointer(Ty, Platform)};
  case Type::ThreeBytes:
    return {Platform.GCC ? Extent{24, ByteBits}
                         : Platform.scalar(static_cast<Scalar>(Ty.Value))};
  case Type::Opaque:
    return {{Ty.Value, Ty.OpaqueAlign}};
  }
  llvm_unreachable("unknown kind of type");
}

static Extent layOutVector(uint64_t Bits, const Target &Platform) {
  const uint64_t Size = llvm::PowerOf2Ceil(std::max(Bits, ByteBits));
  const uint64_t Cap = Platform.MaxVectorAlign;
  return {Size, Cap ? std::min(Size, Cap) : Size};
}

static Extent layOutAtomic(const Extent &Value, const Target &Platform) {
  // GCC never pads, and aligns only what has the size of an integer.
  if (Platform.GCC)
    return {Value.Size,
            llvm::isPowerOf2_64(Value.Size) && Value.Size <= 128
                ? std::max(Value.Align,
                           std::min(Value.Size, Platform.MaxAtomicPromotion))
                : Value.Align};
  if (Value.Size == 0)
    return {ByteBits, Value.Align};
  if (Value.Size > Platform.MaxAtomicPromotion)
    return Value;
  const uint64_t Size = llvm::PowerOf2Ceil(Value.Size);
  return {Size, Size};
}

static TypeLayout wrap(const TypeLayout &Inner, const TypeLayer &Layer,
                       const Target &Platform) {
  switch (Layer.Is) {
  case TypeLayer::Array:
  case TypeLayer::FlexibleArray: {
    const uint64_t Size = Inner.Size * Layer.Value;
    const bool Rounds = !Platform.Microsoft || Platform.is64Bit();
    return {{Rounds ? alignTo(Size, Inner.Align) : Size, Inner.Align},
            Inner.Source};
  }
  case TypeLayer::Complex:
    return {{2 * Inner.Size, Inner.Align}};
  case TypeLayer::Vector:
    return {layOutVector(Inner.Size * Layer.Value, Platform)};
  case TypeLayer::BoolVector:
    return {layOutVector(Layer.Value, Platform)};
  case TypeLayer::Matrix:
    return {{Inner.Size * Layer.Value, Inner.Align}};
  case TypeLayer::Atomic:
    return {layOutAtomic(Inner, Platform)};
  case TypeLayer::AlignedTypedef:
    return {{Inner.Size, Layer.Value}, AlignedBy::Typedef};
  case TypeLayer::AlignedEnum:
    return {{Inner.Size, Layer.Value}, AlignedBy::Enum};
  case TypeLayer::AlignCap:
    return {{Inner.Size, std::min(Inner.Size, Layer.Value)}};
  }
  llvm_unreachable("unknown kind of layer");
}

/// Whether the first of \p Layers has no effect. GCC makes an array of the type
/// without its qualifiers.
static bool isLostOnGCC(ArrayRef<TypeLayer> Layers, const GCCDialect &GCC) {
  return (Layers[0].Is == TypeLayer::AlignedEnum && !GCC.AlignsEnums) ||
         (Layers[0].Is == TypeLayer::Atomic && Layers.size() > 1 &&
          llvm::is_contained({TypeLayer::Array, TypeLayer::FlexibleArray},
                             Layers[1].Is));
}

TypeLayout layOutType(const Type &Ty, const Target &Platform,
                      LayoutEngine &Engine) {
  TypeLayout Result = layOutCore(Ty, Platform, Engine);
  for (const auto [Index, Layer] : llvm::enumerate(Ty.Layers))
    if (!Platform.GCC ||
        !isLostOnGCC(ArrayRef(Ty.Layers).drop_front(Index), *Platform.GCC))
      Result = wrap(Result, Layer, Platform);
  return Result;
}

Type withoutTypedefs(Type Ty) {
  while (!Ty.Layers.empty() && Ty.Layers.back().Is == TypeLayer::AlignedTypedef)
    Ty.Layers.pop_back();
  return Ty;
}

Elements elementsOf(const Type &Ty) {
  Elements Result{withoutTypedefs(Ty)};
  while (const TypeLayer *Outer = Result.Element.outerLayer()) {
    if (Outer->Is != TypeLayer::Array && Outer->Is != TypeLayer::FlexibleArray)
      break;
    Result.Count *= Outer->Value;
    Result.IsArray = true;
    Result.Element.Layers.pop_back();
    Result.Element = withoutTypedefs(std::move(Result.Element));
  }
  return Result;
}

uint64_t preferredAlign(const Type &Ty, const Target &Platform,
                        LayoutEngine &Engine) {
  const TypeLayout Whole = layOutType(Ty, Platform, Engine);
  if (Whole.Source != AlignedBy::Nothing)
    return Whole.Align;
  const Elements Run = elementsOf(Ty);
  if (const RecordId Nested = Run.record())
    return Engine.layout(Nested).PreferredAlign;

  const Type &Element = Run.Element;
  const TypeLayer *Outer = Element.outerLayer();
  if ((Outer && Outer->Is != TypeLayer::Complex) ||
      (Element.Core != Type::Builtin && Element.Core != Type::Enum))
    return Whole.Align;
  const auto Kind = static_cast<Scalar>(Element.Value);
  if (Kind == Scalar::Double || Kind == Scalar::LongLong ||
      (Kind == Scalar::LongDouble && Platform.PowerAlignment))
    return std::max(Whole.Align, Platform.scalar(Kind).Size);
  return Whole.Align;
}

} // namespace padlint
