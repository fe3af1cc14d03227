// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Compiler.h"
#include "model/Location.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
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

static bool isLauncher(StringRef Word) {
  // NAME=value sets the compiler's environment.
  return Word.split('/').first.contains('=') ||
         llvm::is_contained({"buildcache", "ccache", "distcc", "env", "gomacc",
                             "icecc", "sccache", "xcrun"},
                            nameOfProgram(Word));
}

ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Arguments) {
  while (Arguments.size() > 1 && !StringRef(Arguments[1]).starts_with("-") &&
         isLauncher(Arguments.front()))
    Arguments = Arguments.drop_front();
  return Arguments;
}

/// \p Parts are those between its dashes. A wrapper such as `musl-gcc` names no
/// system.
static bool isNameOfCrossCompiler(ArrayRef<StringRef> Parts) {
  static constexpr StringRef Vendors =
      " armcl c166 c251 c51 cc-rx ccrh ccrl ccrx cl2000 cl430 cl6x clpru cx51 "
      "icc8051 "
      "iccrh850 iccrl78 iccrx iccstm8 iccv850 sdcc xc16 xc32 xc8 ";
  return Vendors.contains((" " + Parts.front() + " ").str()) ||
         llvm::any_of(Parts.drop_front(), [](StringRef Part) {
           return llvm::is_contained(
               {"elf", "none", "eabi", "linux", "unknown"}, Part);
         });
}

static Compiler readName(StringRef Program) {
  const std::string Name = nameOfProgram(Program);
  if (Name == "emcc" || Name == "em++")
    return {"wasm32-unknown-emscripten", Name == "em++"};
  if (Name == "nvcc")
    return {.Triple = {}, .IsNVCC = true};
  if (const StringRef Triple = llvm::StringSwitch<StringRef>(Name)
                                   .Case("iccarm", "thumbv7m-none-eabi")
                                   .Case("armcc", "thumbv7m-none-eabi")
                                   .Case("iccriscv", "riscv32-unknown-elf")
                                   .Case("iccavr", "avr")
                                   .Case("icc430", "msp430")
                                   .Default("");
      !Triple.empty())
    return {.Triple = Triple.str(), .IsIAROrKeil = true};
  const auto Parsed =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(Name);
  const StringRef Mode = Parsed.DriverMode ? Parsed.DriverMode : "";
  Compiler Result{{}, Mode.ends_with("=g++"), Mode.ends_with("=cl")};

  SmallVector<StringRef> Parts;
  StringRef(Name).split(Parts, '-');
  const auto *Own = llvm::find_if(
      Parts, [](StringRef Part) { return Part == "gcc" || Part == "g++"; });
  Result.IsGCC = Own != Parts.end() && !StringRef(Name).contains("clang");
  if (Result.IsGCC)
    Result.Suffix = llvm::join(Own + 1, std::as_const(Parts).end(), "-");

  if (llvm::Triple(llvm::Triple::normalize(Parsed.TargetPrefix)).getArch() ==
      llvm::Triple::UnknownArch)
    Result.IsUnknown =
        !Parsed.TargetPrefix.empty() || Parsed.ModeSuffix.empty();
  else
    Result.Triple = Parsed.TargetPrefix;
  Result.IsForeign = Result.Triple.empty() && isNameOfCrossCompiler(Parts);
  Result.IsUnknown |= Result.IsForeign;
  return Result;
}

/// The file that \p Program runs, past links such as those of ccache.
static std::string locateProgram(StringRef Program, StringRef Directory,
                                 llvm::vfs::FileSystem &Files) {
  const std::string Search =
      Program.contains('/') ? ""
                            : llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const StringRef Folder :
       llvm::split(Search, llvm::sys::EnvPathSeparator)) {
    const std::string Path =
        absoluteFrom(Program, absoluteFrom(Folder, Directory));
    if (SmallString<128> Real; Files.exists(Path) &&
                               !Files.getRealPath(Path, Real) &&
                               !isLauncher(Real))
      return Real.str().str();
  }
  return {};
}

Compiler identifyCompiler(StringRef Program, StringRef Directory,
                          llvm::vfs::FileSystem &Files) {
  Compiler Result = readName(Program);
  Result.Path = locateProgram(Program, Directory, Files);
  const Compiler Real = readName(Result.Path);
  if (Real.IsGCC) {
    Result.IsGCC = true;
    Result.Suffix = Real.Suffix;
    if (!Real.Triple.empty())
      Result.Triple = Real.Triple;
  } else if (path::filename(Result.Path).contains("clang")) {
    Result.IsGCC = false;
  } else if (llvm::is_contained({"cc", "c++"}, nameOfProgram(Result.Path)) ||
             (!Result.Triple.empty() &&
              StringRef(nameOfProgram(Program)).ends_with("-c++"))) {
    // GCC installs copies of itself under these names, and Clang links.
    Result.IsGCC = true;
  }
  return Result;
}

} // namespace padlint
