// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/TargetModel.h"
#include "compat/Compat.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

static ObjCRuntime describeRuntime(const LangOptions &Language) {
  const clang::ObjCRuntime &Runtime = Language.ObjCRuntime;
  // A record in a header is the same record in C and in Objective-C.
  if (!Language.ObjC)
    return ObjCRuntime::Apple;
  if (Runtime.isNeXTFamily())
    return Runtime.isFragile() ? ObjCRuntime::AppleFragile : ObjCRuntime::Apple;
  return Runtime.isFragile() ? ObjCRuntime::GCC : ObjCRuntime::GNUstep;
}

/// The bytes of a cache line in a kernel for 32-bit Arm.
static unsigned armKernelLine(const Preprocessor &Macros) {
  const MacroInfo *Defined = Macros.getMacroInfo(
      Macros.getIdentifierInfo("CONFIG_ARM_L1_CACHE_SHIFT"));
  const std::string Shift = Defined && Defined->getNumTokens()
                                ? Macros.getSpelling(Defined->tokens().front())
                                : "";
  return llvm::StringSwitch<unsigned>(Shift)
      .Case("7", 128)
      .Case("6", 64)
      .Default(32);
}

Target describeTarget(const ASTContext &Context, const Preprocessor &Macros) {
  const TargetInfo &Info = Context.getTargetInfo();
  const LangOptions &Language = Context.getLangOpts();
  const llvm::Triple &Triple = Info.getTriple();

  Target Result;
  Result.Triple = Triple.str();
  Result.Scalars = {
      {Info.getBoolWidth(), Info.getBoolAlign()},
      {Info.getCharWidth(), Info.getCharAlign()},
      {Info.getShortWidth(), Info.getShortAlign()},
      {Info.getIntWidth(), Info.getIntAlign()},
      {Info.getLongWidth(), Info.getLongAlign()},
      {Info.getLongLongWidth(), Info.getLongLongAlign()},
      {128, Info.getInt128Align()},
      {Info.getFloatWidth(), Info.getFloatAlign()},
      {Info.getDoubleWidth(), Info.getDoubleAlign()},
      {Info.getLongDoubleWidth(), Info.getLongDoubleAlign()},
      {Info.getPointerWidth(LangAS::Default),
       Info.getPointerAlign(LangAS::Default)},
  };
  Result.MaxVectorAlign = Info.getMaxVectorAlign();
  Result.MaxAtomicPromotion = Info.getMaxAtomicPromoteWidth();
  Result.MaxBitIntAlign = Info.getBitIntMaxAlign();
  Result.DefaultPack = Language.PackStruct * ByteBits;
  Result.BitFields = {Info.useBitFieldTypeAlignment(),
                      Info.useZeroLengthBitfieldAlignment(),
                      Info.useLeadingZeroLengthBitfield(),
                      Info.useExplicitBitFieldAlignment(),
                      Info.getZeroLengthBitfieldBoundary(),
                      compat::widestBitFieldContainer(Info)};
  Result.Microsoft = compat::usesMicrosoftLayout(Info);
  Result.PowerAlignment = Info.defaultsToAIXPowerAlignment();

  const LangOptions::ClangABI Compatibility = Language.getClangABICompat();
  const bool KeepsOldABI = Triple.isPS() || Triple.isOSAIX();
  Result.PackedAppliesToBases =
      KeepsOldABI || Compatibility <= LangOptions::ClangABI::Ver6;
  Result.PackedAppliesToNonPOD = KeepsOldABI || Triple.isOSDarwin() ||
                                 Compatibility <= LangOptions::ClangABI::Ver15;
  Result.EmptyBaseRaisesAlign = !Triple.isPS();
  auto IsDefined = [&](StringRef Macro) {
    return Context.Idents.get(Macro).hasMacroDefinition();
  };
  Result.Kernel = IsDefined("__KERNEL__");
  // Linux 6.5 let arm64 have small blocks, by bouncing those that DMA uses.
  Result.KernelAlignsForDMA = Result.Kernel && IsDefined("CONFIG_ARM64") &&
                              !IsDefined("CONFIG_DMA_BOUNCE_UNALIGNED_KMALLOC");
  if (Result.Kernel && IsDefined("CONFIG_ARM")) {
    Result.KernelAlignsForDMA = true;
    Result.KernelLineBytes = armKernelLine(Macros);
  }
  Result.Runtime = describeRuntime(Language);
  return Result;
}

} // namespace padlint
