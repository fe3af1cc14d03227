// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Flags.h"
#include "compat/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"

namespace padlint {

using namespace compat::options;
using llvm::opt::Arg;

static bool isAnyOf(const Arg &Flag, std::initializer_list<ID> Options) {
  return llvm::any_of(
      Options, [&](ID Option) { return Flag.getOption().matches(Option); });
}

/// Whether \p Flag makes the driver write, print, load or run something, or
/// asks for a precompiled form of what can be read as text.
static bool isUnwanted(const Arg &Flag) {
  const std::string Name =
      Flag.getOption().getUnaliasedOption().getPrefixedName().str();
  return isAnyOf(Flag, {OPT_INPUT,
                        OPT__DASH_DASH,
                        OPT_Action_Group,
                        OPT_M_Group,
                        OPT_W_Group,
                        OPT_R_Group,
                        OPT_DebugInfo_Group,
                        OPT_Link_Group,
                        OPT_o,
                        OPT_v,
                        OPT__HASH_HASH_HASH,
                        OPT__version,
                        OPT_help,
                        OPT_H,
                        OPT_B,
                        OPT_config,
                        OPT_specs,
                        OPT_specs_EQ,
                        OPT_mllvm,
                        OPT_gen_cdb_fragment_path,
                        OPT_save_temps_EQ,
                        OPT_save_stats_EQ,
                        OPT__serialize_diags,
                        OPT_Wa_COMMA,
                        OPT_fplugin_EQ,
                        OPT_fplugin_arg,
                        OPT_fpass_plugin_EQ,
                        OPT_driver_mode,
                        OPT_fmodules,
                        OPT_fcxx_modules,
                        OPT__SLASH_Yc,
                        OPT__SLASH_Yu,
                        OPT__SLASH_Fp,
                        OPT__SLASH_Fo,
                        OPT__SLASH_FA,
                        OPT__SLASH_Fa,
                        OPT__SLASH_P,
                        OPT__SLASH_EP,
                        OPT__SLASH_link,
                        OPT__SLASH_showIncludes,
                        OPT__SLASH_Tc,
                        OPT__SLASH_Tp}) ||
         llvm::any_of(std::array{"-fmodule", "-fbuild-session", "-print-",
                                 "--print-", "-dump", "--offload-arch",
                                 "--amdgpu-arch", "--nvptx-arch", "-ftime-",
                                 "-fprofile-", "-fproc-stat"},
                      [&](StringRef Family) {
                        return StringRef(Name).starts_with(Family);
                      });
}

/// Whether \p Flag, which Clang does not know, sounds as if it is about layout.
static bool mayChangeLayout(StringRef Flag) {
  if (!Flag.starts_with("-f") && !Flag.starts_with("-m"))
    return false;
  return llvm::any_of(std::array{"pack", "abi", "enum", "bitfield", "bit-field",
                                 "struct", "double", "malign-int",
                                 "malign-natural", "malign-power", "int8",
                                 "short", "plan9", "long"},
                      [&](StringRef Word) { return Flag.contains(Word); }) &&
         !Flag.contains("call") && !Flag.contains("return");
}

static void noteChoices(const Arg &Flag, SortedFlags &Into) {
  if (isAnyOf(Flag, {OPT_target}))
    Into.Triple = Flag.getValue();
  if (isAnyOf(Flag, {OPT_isysroot, OPT__sysroot_EQ}))
    Into.Sysroot = Flag.getValue();
  if (isAnyOf(Flag, {OPT_mabi_EQ}))
    Into.ABI = Flag.getValue();
  if (isAnyOf(Flag, {OPT_specs, OPT_specs_EQ}))
    Into.Specs.emplace_back(Flag.getValue());
  Into.OmitsStandardHeaders |= isAnyOf(Flag, {OPT_nostdinc});
  Into.OmitsCXXHeaders |= isAnyOf(Flag, {OPT_nostdinc, OPT_nostdincxx});
  if (isAnyOf(Flag, {OPT__SLASH_Tc, OPT__SLASH_Tp}))
    Into.Kept.emplace_back(isAnyOf(Flag, {OPT__SLASH_Tc}) ? "/TC" : "/TP");
  Into.ChoosesARC |= isAnyOf(Flag, {OPT_fobjc_arc, OPT_fno_objc_arc});
  Into.ChoosesObjCRuntime |=
      isAnyOf(Flag, {OPT_fobjc_runtime_EQ, OPT_fgnu_runtime}) ||
      (isAnyOf(Flag, {OPT_D}) && StringRef(Flag.getValue()).starts_with("GNU"));
}

SortedFlags sortFlags(ArrayRef<const char *> Flags, bool IsCL) {
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const llvm::opt::InputArgList Parsed = compat::getDriverOptTable().ParseArgs(
      Flags, MissingIndex, MissingCount,
      llvm::opt::Visibility(IsCL ? CLOption : ClangOption));

  SortedFlags Result;
  for (const Arg *Flag : Parsed) {
    noteChoices(*Flag, Result);
    if (isAnyOf(*Flag, {OPT_W_Group, OPT_pedantic, OPT_pedantic_errors}))
      Result.Warnings.push_back(
          StringRef(Flag->getAsString(Parsed)).ltrim("-W").str());
    const llvm::opt::Option Option = Flag->getOption();
    if (Option.matches(OPT_UNKNOWN) || Option.hasFlag(Unsupported) ||
        Option.matches(OPT_clang_ignored_f_Group)) {
      if (std::string Text = Flag->getAsString(Parsed); mayChangeLayout(Text))
        Result.Doubtful.push_back(std::move(Text));
    } else if (Option.matches(OPT_Wp_COMMA)) {
      llvm::append_range(Result.Kept,
                         sortFlags(Flag->getValues(), /*IsCL=*/false).Kept);
    } else if (Option.matches(OPT_arch)) {
      Result.Architectures.emplace_back(Flag->getValue());
    } else if (Option.matches(OPT_x)) {
      if (Flag->getValue() != StringRef("none"))
        Result.Language = Flag->getValue();
    } else if (!isUnwanted(*Flag) && !Option.matches(OPT_target)) {
      // The bit-field dialect is the program's choice, not the target's.
      const bool IsForTarget =
          Option.matches(OPT_m_Group) &&
          !isAnyOf(*Flag, {OPT_mms_bitfields, OPT_mno_ms_bitfields});
      llvm::opt::ArgStringList Words;
      (Flag->getAlias() ? Flag->getAlias() : Flag)->render(Parsed, Words);
      llvm::append_range(IsForTarget ? Result.ForTarget : Result.Kept, Words);
    }
  }
  return Result;
}

} // namespace padlint
