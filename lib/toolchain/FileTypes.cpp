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

bool isForeignSource(StringRef Path) {
  namespace path = llvm::sys::path;
  constexpr StringRef Languages =
      ".adb .ads .cl .cr .cs .cu .dart .f03 .f90 .glsl .go .hlsl .hs .hsc "
      ".ino .java .jl .js .kt .l .lisp .lua .metal .ml .nim .pas .pde .php "
      ".pxd .py .pyx .rb .re .rl .rs .swift .ts .vala .xs .y .yy .zig";
  const StringRef Last = path::extension(Path);
  if (llvm::is_contained({".in", ".cmake", ".j2", ".tmpl", ".template"}, Last))
    return isCFamily(path::stem(Path));
  return !isCFamily(Path) &&
         llvm::is_contained(llvm::split(Languages, ' '), Last);
}

bool isAssembly(StringRef Path) {
  return llvm::is_contained({types::TY_Asm, types::TY_PP_Asm}, typeOf(Path));
}

} // namespace padlint
