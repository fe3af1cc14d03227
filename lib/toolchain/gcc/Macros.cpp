// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Macros.h"
#include "model/Type.h"
#include "toolchain/gcc/Overlay.h"

namespace padlint {

static void redefine(const Twine &Name, const Twine &Value,
                     std::vector<std::string> &Into) {
  Into.push_back(("-U" + Name).str());
  Into.push_back(("-D" + Name + "=" + Value).str());
}

/// \p Family is such as `INT_FAST8`, and \p Type is `int` or `long`.
static void redefineInteger(StringRef Family, StringRef Type,
                            std::vector<std::string> &Into) {
  const std::string Limit = "__" + Type.upper() + "_MAX__";
  redefine("__" + Family + "_TYPE__", Type, Into);
  redefine("__" + Family + "_MAX__", Limit, Into);
  redefine("__U" + Family + "_TYPE__", "unsigned " + Type, Into);
  redefine("__U" + Family + "_MAX__", "(" + Limit + " * 2U + 1U)", Into);
}

std::vector<std::string> typesOfGCC(const llvm::Triple &Platform,
                                    StringRef ABI) {
  std::vector<std::string> Flags;
  const bool IsBare = Platform.getOS() == llvm::Triple::UnknownOS ||
                      Platform.getOS() == llvm::Triple::RTEMS;
  const bool IsARM = Platform.isARM() || Platform.isThumb();
  if (IsARM && Platform.getOS() == llvm::Triple::UnknownOS &&
      ABI != "aapcs-linux")
    Flags.emplace_back("-fshort-enums");

  if (Platform.getArch() == llvm::Triple::avr)
    return {
        "-include", GCCStandInFolder.str() + "/avr-types.h", "-D__MEMX=1",
        formatv("-D__memx=__attribute__((address_space({0})))", AVRFarSpace)};
  if (Platform.isOSWindows())
    return Flags;
  // newlib has `int` for every fast type. glibc has a word, and musl 32 bits.
  if (IsBare)
    redefineInteger("INT_FAST8", "int", Flags);
  const StringRef Fast = !IsBare && Platform.isGNUEnvironment() &&
                                 Platform.isArch64Bit() && !Platform.isX32()
                             ? "long"
                             : "int";
  redefineInteger("INT_FAST16", Fast, Flags);
  if (!Platform.isArch16Bit())
    redefineInteger("INT_FAST32", Fast, Flags);
  // The size is the same, but prototypes and overloads tell the two apart.
  if (Platform.getOS() == llvm::Triple::UnknownOS &&
      (IsARM || Platform.isRISCV32()))
    for (const StringRef Family : {"INT32", "INT_LEAST32"})
      redefineInteger(Family, "long", Flags);
  return Flags;
}

std::vector<std::string> identityOfGCC(const llvm::Triple &Platform,
                                       llvm::VersionTuple Version, bool IsCXX) {
  // Since GCC 5, the first release of each version is number 1.
  std::vector<std::string> Flags{formatv("-fgnuc-version={0}.{1}.{2}",
                                         Version.getMajor(),
                                         Version.getMinor().value_or(1),
                                         Version.getSubminor().value_or(0)),
                                 "-U__clang__",
                                 "-U__clang_major__",
                                 "-U__clang_minor__",
                                 "-U__clang_patchlevel__",
                                 "-U__clang_version__",
                                 "-U__llvm__",
                                 "-D__builtin_va_arg_pack()=0",
                                 "-D__builtin_va_arg_pack_len()=0",
                                 "-D__builtin_has_attribute(...)=0",
                                 "-D__malloc__(...)=__malloc__"};
  if (Version.getMajor() < (IsCXX ? 13U : 7U))
    return Flags;
  Flags.insert(Flags.end(), {"-D_Float32=float", "-D_Float64=double",
                             "-D_Float32x=double", "-D_Float64x=long double",
                             Platform.isX86() || Platform.isPPC64()
                                 ? "-D_Float128=__float128"
                                 : "-D_Float128=long double"});
  return Flags;
}

} // namespace padlint
