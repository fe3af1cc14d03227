// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "facts/Storage.h"
#include "model/Encoding.h"

namespace padlint {

uint64_t hashOfSignature(StringRef Demangled) {
  std::string Packed = Demangled.str();
  std::erase(Packed, ' ');
  return stableHash(Packed);
}

} // namespace padlint
