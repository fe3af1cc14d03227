// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/FileTypes.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace types = clang::driver::types;

types::ID typeOf(StringRef Path) {
  return types::lookupTypeForExtension(
      llvm::sys::path::extension(Path).substr(1));
}

bool isCFamily(StringRef Path) {
  const types::ID Type = typeOf(Path);
  return Type != types::TY_INVALID && types::isDerivedFromC(Type);
}

bool isHeader(StringRef Path) {
  return !isCFamily(Path) || types::onlyPrecompileType(typeOf(Path));
}

bool isAssembly(StringRef Path) {
  return llvm::is_contained({types::TY_Asm, types::TY_PP_Asm}, typeOf(Path));
}

} // namespace padlint
