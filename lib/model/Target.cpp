// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Target.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

uint64_t Target::cacheLineBytes() const {
  const llvm::Triple Parsed(Triple);
  if (Parsed.isSystemZ())
    return 256;
  if (Parsed.isPPC64() || (Parsed.isAArch64() && Parsed.isOSDarwin()))
    return 128;
  return Parsed.isArmMClass() || Parsed.isMIPS32() || Parsed.isPPC32() ? 32
                                                                       : 64;
}

} // namespace padlint
