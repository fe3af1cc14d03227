// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The parameters of a platform that the layout rules read.

#ifndef PADLINT_MODEL_TARGET_H
#define PADLINT_MODEL_TARGET_H

#include "model/LLVM.h"
#include <optional>

namespace padlint {

/// Sizes, alignments and offsets are in bits until they reach a report.
inline constexpr uint64_t ByteBits = 8;

/// The least alignment that is taken to claim a cache line.
inline constexpr uint64_t CacheLineBits = 64 * ByteBits;

enum class Scalar : uint8_t {
  Bool,
  Char,
  Short,
  Int,
  Long,
  LongLong,
  Int128,
  Float,
  Double,
  LongDouble,
  Pointer,
};

struct Extent {
  uint64_t Size = 0;
  uint64_t Align = ByteBits;

  void map(auto &IO) {
    IO("size", Size);
    IO("align", Align);
  }
};

enum class ObjCRuntime : uint8_t { Apple, AppleFragile, GCC, GNUstep };

/// Under a fragile runtime an @interface shows every ivar, and none slides.
inline bool isFragile(ObjCRuntime Runtime) {
  return Runtime == ObjCRuntime::AppleFragile || Runtime == ObjCRuntime::GCC;
}

/// How the Itanium algorithm treats bit-fields on a platform.
struct BitFieldDialect {
  /// False under the old ARM APCS, where bits run on without gaps.
  bool UsesTypeAlign = true;
  /// Unnamed and zero-width bit-fields raise the record's alignment.
  bool UnnamedRaisesAlign = false;
  bool LeadingZeroWidthAligns = true;
  bool UsesExplicitAlign = true;
  uint64_t ZeroWidthBoundary = 0;
  /// The widest integer type that may hold a bit-field wider than its type.
  uint64_t WidestContainer = 64;

  void map(auto &IO) {
    IO("uses_type_align", UsesTypeAlign);
    IO("unnamed_raises_align", UnnamedRaisesAlign);
    IO("leading_zero_width_aligns", LeadingZeroWidthAligns);
    IO("uses_explicit_align", UsesExplicitAlign);
    IO("zero_width_boundary", ZeroWidthBoundary);
    IO("widest_container", WidestContainer);
  }
};

/// What marks a Target as GCC's.
struct GCCDialect {
  unsigned Major = 0;
  /// The key of the same target as Clang has it, for the cross-check.
  uint64_t ClangsTargetId = 0;
  /// Whether `ms_struct` has an effect.
  bool HasMsStruct = false;
  /// Only in C++ does `aligned` on an enum have one.
  bool AlignsEnums = false;
  /// A bare -fpack-struct gives each record the attribute `packed`. For Clang
  /// it is a ceiling of one byte, which holds for `aligned` fields too.
  bool PacksAll = false;

  void map(auto &IO) {
    IO("major", Major);
    IO("clangs_target", ClangsTargetId);
    IO("ms_struct", HasMsStruct);
    IO("aligns_enums", AlignsEnums);
    IO.sparse("packs_all", PacksAll);
  }
};

/// A triple together with the compiler flags that change layout.
struct Target {
  std::string Triple;
  /// Indexed by Scalar.
  std::vector<Extent> Scalars;
  uint64_t MaxVectorAlign = 0;
  uint64_t MaxAtomicPromotion = 0;
  uint64_t MaxBitIntAlign = 0;
  /// The ceiling from -fpack-struct, or 0.
  uint64_t DefaultPack = 0;
  BitFieldDialect BitFields;
  bool Microsoft = false;
  bool PowerAlignment = false;
  bool PackedAppliesToBases = false;
  bool PackedAppliesToNonPOD = false;
  bool EmptyBaseRaisesAlign = true;
  /// The code is Linux kernel code, which allocates with kmalloc.
  bool Kernel = false;
  /// That kernel aligns every block to a cache line, for DMA. A line has 128
  /// bytes unless its configuration gives a size.
  bool KernelAlignsForDMA = false;
  unsigned KernelLineBytes = 0;
  ObjCRuntime Runtime = ObjCRuntime::Apple;
  std::optional<GCCDialect> GCC;

  const Extent &scalar(Scalar Kind) const {
    return Scalars[static_cast<size_t>(Kind)];
  }
  /// The triple without a version of the system, which no layout depends on.
  StringRef platform() const { return StringRef(Triple).rtrim("0123456789."); }
  const Extent &pointer() const { return scalar(Scalar::Pointer); }
  bool is64Bit() const { return pointer().Size == 64; }
  /// Of the processors that are common for the triple.
  uint64_t cacheLineBytes() const;

  void map(auto &IO) {
    IO("triple", Triple);
    IO("scalars", Scalars);
    IO("max_vector_align", MaxVectorAlign);
    IO("max_atomic_promotion", MaxAtomicPromotion);
    IO("max_bit_int_align", MaxBitIntAlign);
    IO("default_pack", DefaultPack);
    IO("bit_fields", BitFields);
    IO("microsoft", Microsoft);
    IO("power_alignment", PowerAlignment);
    IO("packed_applies_to_bases", PackedAppliesToBases);
    IO("packed_applies_to_non_pod", PackedAppliesToNonPOD);
    IO("empty_base_raises_align", EmptyBaseRaisesAlign);
    IO("kernel", Kernel);
    IO.sparse("kernel_dma", KernelAlignsForDMA);
    IO.sparse("kernel_line", KernelLineBytes);
    IO("runtime", Runtime);
    IO.sparse("gcc", GCC);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_TARGET_H
