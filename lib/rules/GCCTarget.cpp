// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/GCCTarget.h"
#include "model/Encoding.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

Target asGCC(Target Clangs, unsigned Major, bool IsCXX) {
  const llvm::Triple Triple(Clangs.Triple);
  const GCCDialect Dialect{
      Major, stableHash(Clangs),
      Triple.isX86() || Triple.isPPC() || Triple.isOSWindows(), IsCXX};
  Target Result = std::move(Clangs);
  Result.GCC = Dialect;
  Extent &LongDouble = Result.Scalars[static_cast<size_t>(Scalar::LongDouble)];

  // The most that an atomic integer is aligned to.
  Result.MaxAtomicPromotion = Triple.isARM() || Triple.isThumb() ||
                                      Triple.isSystemZ() || Triple.isMIPS32()
                                  ? 64
                                  : 128;
  // -malign-double leaves the 96-bit type alone.
  if (Triple.getArch() == llvm::Triple::x86 && LongDouble.Size == 96)
    LongDouble.Align = 32;
  if (Triple.isRISCV())
    Result.MaxVectorAlign = 0;

  // On these two, nothing needs more than this, and bits run on without gaps.
  const bool IsAVR = Triple.getArch() == llvm::Triple::avr;
  if (IsAVR || Triple.getArch() == llvm::Triple::m68k) {
    const uint64_t Most = IsAVR ? 8 : 16;
    if (!IsAVR || Major >= 10)
      LongDouble.Size = IsAVR ? 64 : 96;
    for (Extent &Each : Result.Scalars)
      Each.Align = std::min(Each.Size, Most);
    Result.MaxAtomicPromotion = Most;
    Result.BitFields.UsesTypeAlign = false;
    Result.BitFields.UnnamedRaisesAlign = true;
    Result.BitFields.ZeroWidthBoundary = Most;
  }
  return Result;
}

} // namespace padlint
