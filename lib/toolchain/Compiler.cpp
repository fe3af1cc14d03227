// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Compiler.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

namespace path = llvm::sys::path;

/// The name of \p Program, whichever platform wrote its path.
static std::string nameOfProgram(StringRef Program) {
  const std::string Name =
      path::filename(Program, path::Style::windows).lower();
  StringRef Stem = Name;
  for (const StringRef Suffix : {".exe", ".bat", ".py"})
    Stem.consume_back(Suffix);
  return Stem.str();
}

ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Arguments) {
  auto IsLauncher = [](StringRef Word) {
    // NAME=value sets the compiler's environment.
    return Word.split('/').first.contains('=') ||
           llvm::is_contained({"buildcache", "ccache", "distcc", "env",
                               "gomacc", "icecc", "sccache", "xcrun"},
                              nameOfProgram(Word));
  };
  while (Arguments.size() > 1 && !StringRef(Arguments[1]).starts_with("-") &&
         IsLauncher(Arguments.front()))
    Arguments = Arguments.drop_front();
  return Arguments;
}

Compiler identifyCompiler(StringRef Program) {
  const std::string Name = nameOfProgram(Program);
  if (Name == "emcc" || Name == "em++")
    return {"wasm32-unknown-emscripten", {}, Name == "em++"};

  const auto Parsed =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(Name);
  const StringRef Mode = Parsed.DriverMode ? Parsed.DriverMode : "";
  Compiler Result{{}, {}, Mode.ends_with("=g++"), Mode.ends_with("=cl")};
  const llvm::Triple Triple(llvm::Triple::normalize(Parsed.TargetPrefix));
  if (Triple.getArch() == llvm::Triple::UnknownArch) {
    Result.IsUnknown = !Parsed.TargetPrefix.empty() ||
                       Parsed.ModeSuffix.empty() || Name == "sdcc";
    return Result;
  }
  Result.Triple = Parsed.TargetPrefix;
  // GCC follows the ARM EABI's small enums where there is no operating system.
  if ((Triple.isARM() || Triple.isThumb()) &&
      Triple.getOS() == llvm::Triple::UnknownOS &&
      !StringRef(Name).contains("clang"))
    Result.Defaults.emplace_back("-fshort-enums");
  return Result;
}

} // namespace padlint
