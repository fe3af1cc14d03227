// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A field's type, reduced to what layout depends on.

#ifndef PADLINT_MODEL_TYPE_H
#define PADLINT_MODEL_TYPE_H

#include "model/Target.h"

namespace padlint {

/// A hash of a record's whole description, so equal records seen from
/// different files have one identity. Zero means none.
using RecordId = uint64_t;

/// The address space that stands for `__memx`. Clang's own end at 6.
inline constexpr unsigned AVRFarSpace = 7;
/// Annotates the typedefs that stand for `__int24` and `__uint24`.
inline constexpr StringRef AVRInteger24 = "padlint-int24";

/// One construction applied to the type inside it.
struct TypeLayer {
  enum Kind : uint8_t {
    Array,         ///< Value elements.
    FlexibleArray, ///< No bound.
    Complex,
    Vector,     ///< Value elements.
    BoolVector, ///< Value elements of one bit.
    Matrix,     ///< Value elements.
    Atomic,
    AlignedTypedef, ///< Value replaces the alignment.
    AlignedEnum,    ///< Value replaces the alignment.
    AlignCap,       ///< A fixed-length SVE or RVV vector; at most Value.
  };
  Kind Is = Array;
  uint64_t Value = 0;

  void map(auto &IO) {
    IO("is", Is);
    IO("value", Value);
  }
};

/// Microsoft's member pointers grow with the class's inheritance model.
enum class Inheritance : uint8_t { Single, Multiple, Virtual, Unspecified };

struct Type {
  enum Kind : uint8_t {
    Builtin,               ///< Value is a Scalar.
    Enum,                  ///< Value is the Scalar beneath it.
    Record,                ///< Value is a RecordId.
    BitInt,                ///< Value is the width.
    DataMemberPointer,     ///< Value is an Inheritance.
    FunctionMemberPointer, ///< Value is an Inheritance.
    Opaque,                ///< A rare scalar of size Value and OpaqueAlign.
    ThreeBytes, ///< Of avr-gcc. Value is the Scalar that stands in for Clang.
  };
  Kind Core = Builtin;
  uint64_t Value = 0;
  uint64_t OpaqueAlign = 0;
  /// Innermost first.
  SmallVector<TypeLayer, 1> Layers;

  bool isScalar(Scalar Kind) const {
    return Core == Builtin && Value == static_cast<uint64_t>(Kind);
  }

  /// The outermost layer that is not a typedef, if there is one.
  const TypeLayer *outerLayer() const {
    for (const TypeLayer &Layer : llvm::reverse(Layers))
      if (Layer.Is != TypeLayer::AlignedTypedef)
        return &Layer;
    return nullptr;
  }

  void map(auto &IO) {
    IO("core", Core);
    IO("value", Value);
    IO("opaque_align", OpaqueAlign);
    IO("layers", Layers);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_TYPE_H
