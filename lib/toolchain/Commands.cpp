// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Commands.h"
#include "lex/RawTokens.h"
#include "toolchain/Arguments.h"
#include "toolchain/Compiler.h"
#include "toolchain/FileTypes.h"
#include "toolchain/Flags.h"
#include "toolchain/Programs.h"
#include "toolchain/gcc/Imitation.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

namespace padlint {

namespace path = llvm::sys::path;

static constexpr StringRef DefaultAppleTarget = "arm64-apple-ios15";

std::string resourceFolder() {
  static const std::string Folder = [] {
    // An installed padlint carries its own, wherever it has been moved.
    const std::string Program = llvm::sys::fs::getMainExecutable(
        nullptr, reinterpret_cast<void *>(&resourceFolder));
    const std::string Own = absoluteFrom(PADLINT_INSTALLED_RESOURCE_DIR,
                                         path::parent_path(Program));
    return llvm::sys::fs::exists(Own) ? Own : PADLINT_RESOURCE_DIR;
  }();
  return llvm::sys::Process::GetEnv("PADLINT_RESOURCE_DIR").value_or(Folder);
}

/// Without the toolkit's headers, its keywords are still known.
static std::vector<std::string> hostFlagsForCUDA(const Compiler &Driver,
                                                 llvm::vfs::FileSystem &Files) {
  std::vector<std::string> Flags{"--cuda-host-only", "-nocudalib"};
  const std::string Toolkit =
      path::parent_path(path::parent_path(Driver.Path)).str();
  if (!Toolkit.empty() && Files.exists(Toolkit + "/include/cuda.h")) {
    Flags.push_back("--cuda-path=" + Toolkit);
    return Flags;
  }
  Flags.emplace_back("-nocudainc");
  for (const StringRef Word :
       {"host", "device", "global", "shared", "constant"})
    Flags.push_back(formatv("-D__{0}__=__attribute__(({0}))", Word));
  return Flags;
}

/// The language of a file whose name does not tell, as `.h` does not.
static std::string guessLanguage(StringRef Text) {
  bool IsObjC = false;
  bool IsCXX = false;
  RawTokens Tokens(Text, 0);
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token;
       Previous = std::exchange(Token, Tokens.next())) {
    IsObjC |= (Previous.is(clang::tok::at) && Token.isWord()) ||
              (Token.isDirective() && Token.directiveName() == "import");
    IsCXX |= Token.is(clang::tok::coloncolon) ||
             (Previous.Text == "template" && Token.is(clang::tok::less)) ||
             (Token.isWord() && !IsObjC &&
              (Previous.Text == "namespace" || Previous.Text == "class" ||
               Previous.Text == "virtual")) ||
             (Token.isDirective() && Token.directiveName() == "include" &&
              Token.Text.ends_with(">") && !Token.Text.contains('.'));
  }
  return std::string(IsObjC ? "objective-c" : "c") + (IsCXX ? "++" : "");
}

/// The value for -x, or nothing where the name of the file says it.
static std::string chooseLanguage(const Job &Original, const SortedFlags &Flags,
                                  const Compiler &Driver,
                                  llvm::vfs::FileSystem &Files) {
  const StringRef Extension = path::extension(Original.File);
  if (!Flags.Language.empty() || Driver.IsCL ||
      !llvm::is_contained({".h", ".inc", ".def", ".inl", ".ipp", ".pch", ""},
                          Extension))
    return Flags.Language;
  const auto Buffer = Files.getBufferForFile(Original.File);
  const std::string Language =
      Buffer ? guessLanguage((*Buffer)->getBuffer()) : "c";
  const bool AsksForCXX =
      Driver.IsCXX || llvm::any_of(Flags.Kept, [](StringRef Flag) {
        return Flag.starts_with("-std=") && Flag.contains("++");
      });
  return AsksForCXX && !StringRef(Language).ends_with("++") ? Language + "++"
                                                            : Language;
}

/// Asks Xcode for the SDK of \p Triple. Elsewhere there is no xcrun to ask.
static std::string findAppleSDK(const llvm::Triple &Triple) {
  constexpr StringRef Finder = "/usr/bin/xcrun";
  if (!llvm::sys::fs::can_execute(Finder))
    return {};
  std::string Name = "macosx";
  if (Triple.isWatchOS() ||
      (Triple.isiOS() && !Triple.isMacCatalystEnvironment())) {
    Name = Triple.isTvOS() ? "appletv" : "iphone";
    Name = (Triple.isWatchOS() ? "watch" : Name) +
           (Triple.isSimulatorEnvironment() ? "simulator" : "os");
  }
  return StringRef(readOutputOf({Finder, "--sdk", Name, "--show-sdk-path"})
                       .value_or(""))
      .trim()
      .str();
}

namespace {
class CommandBuilder {
public:
  CommandBuilder(const Job &Original, const Settings &Config,
                 llvm::vfs::FileSystem &Files)
      : Original(Original), Config(Config), Files(Files),
        Arguments(withoutLaunchers(Original.Arguments)),
        Driver(identifyCompiler(Arguments.front(), Original.Directory, Files)) {
  }

  Error readFlags();
  std::vector<Command> build() const;
  void addWarnings(Program &Into) const;

private:
  bool isObjC() const;
  bool isCXX() const;
  void sort(ArrayRef<std::string> Words);
  Error readGCC(std::vector<std::string> &Words);
  llvm::Triple choosePlatform(StringRef Triple, StringRef Architecture) const;
  void addLibraryFlags(const llvm::Triple &Platform, Command &Into) const;
  Command buildFor(StringRef Triple, StringRef Architecture) const;
  void addAppleFlags(const llvm::Triple &Triple, bool ChoseTarget,
                     Command &Into) const;

  const Job &Original;
  const Settings &Config;
  llvm::vfs::FileSystem &Files;
  ArrayRef<std::string> Arguments;
  Compiler Driver;
  SortedFlags Flags;
  std::string Language;
  std::optional<GCCImitation> GCC;
  std::vector<std::string> MissingSpecs;
};
} // namespace

Error CommandBuilder::readFlags() {
  Driver.IsCL |= llvm::is_contained(Arguments, "--driver-mode=cl");
  Driver.IsCXX |= llvm::is_contained(Arguments, "--driver-mode=g++");
  std::vector<std::string> Words;
  if (Error Failure = expandArguments(Original, Driver, Files).moveInto(Words))
    return Failure;
  llvm::erase_if(Words, [&](StringRef Word) {
    return llvm::is_contained(Config.RemovedArgs, Word);
  });
  Words.erase(llvm::find(Words, "--"), Words.end());
  llvm::append_range(Words, Config.ExtraArgs);
  sort(Words);
  Language = chooseLanguage(Original, Flags, Driver, Files);
  if (Error Failure = readGCC(Words))
    return Failure;
  // The host's sizes would be plausible, and wrong.
  const bool NamesMicrocontroller =
      llvm::any_of(Flags.ForTarget, [](StringRef Flag) {
        return Flag.starts_with("-mmcu=") || Flag.starts_with("-mcpu=cortex-m");
      });
  if ((Driver.IsForeign || NamesMicrocontroller) && Driver.Triple.empty() &&
      Flags.Triple.empty() && Config.Targets.empty())
    return fail(
        because(Code::UnknownTarget, path::filename(Arguments.front())));
  return Error::success();
}

void CommandBuilder::sort(ArrayRef<std::string> Words) {
  Flags =
      sortFlags(llvm::map_to_vector(Words, std::mem_fn(&std::string::c_str)),
                Driver.IsCL);
}

Error CommandBuilder::readGCC(std::vector<std::string> &Words) {
  std::optional<DriverAnswers> Answers;
  const std::string Written =
      Arguments.front().find('/') == std::string::npos
          ? ""
          : absoluteFrom(Arguments.front(), Original.Directory);
  if (!Driver.Path.empty() && !Driver.IsCL &&
      (mayQuery(Config.QueryDrivers, Driver.Path) ||
       mayQuery(Config.QueryDrivers, Written))) {
    if (Error Failure =
            queryDriver(Driver.Path, Words, isCXX()).moveInto(Answers))
      return Failure;
    Driver.IsGCC = Answers->Macros.contains("__GNUC__") &&
                   !Answers->Macros.contains("__clang__");
    if (llvm::Triple(Answers->Triple).getArch() != llvm::Triple::UnknownArch) {
      Driver.Triple = Answers->Triple;
      Driver.IsUnknown = false;
    }
  }
  // Apple's `gcc` is Clang, and only Clang takes these options.
  if (!Driver.IsGCC || Driver.IsUnknown || !Flags.Architectures.empty() ||
      !Flags.Triple.empty() || !Config.Targets.empty() ||
      (Driver.Suffix.empty() &&
       choosePlatform(Driver.Triple, "").isOSDarwin())) {
    if (Answers && Config.Targets.empty())
      for (const std::string &Folder : Answers->Folders)
        Flags.Kept.push_back("-idirafter" + Folder);
    return Error::success();
  }
  GCC.emplace(Driver, std::move(Answers), Original.Directory, isCXX(), Files);
  MissingSpecs = GCC->expandSpecs(Flags, Words);
  if (!Flags.Specs.empty())
    sort(Words);
  return Error::success();
}

bool CommandBuilder::isCXX() const {
  if (!Language.empty())
    return StringRef(Language).contains("++");
  return Driver.IsCXX || clang::driver::types::isCXX(typeOf(Original.File));
}

bool CommandBuilder::isObjC() const {
  if (!Language.empty())
    return StringRef(Language).starts_with("objective-c");
  return llvm::is_contained({".m", ".mm", ".M"},
                            path::extension(Original.File));
}

void CommandBuilder::addAppleFlags(const llvm::Triple &Triple, bool ChoseTarget,
                                   Command &Into) const {
  const bool HasARC = !Triple.isMacOSX() || Triple.isArch64Bit();
  const bool AssumesARC = isObjC() && HasARC && !Flags.ChoosesARC &&
                          (ChoseTarget || Original.IsBare);
  if (AssumesARC)
    Into.Arguments.emplace_back("-fobjc-arc");
  if (ChoseTarget)
    Into.Assumed = AssumesARC ? "arm64 iOS with ARC" : "arm64 iOS";
  else if (AssumesARC)
    Into.Assumed = "ARC";

  if (!Flags.Sysroot.empty() &&
      Files.exists(absoluteFrom(Flags.Sysroot, Original.Directory)))
    return;
  if (const std::string SDK = findAppleSDK(Triple);
      !SDK.empty() && !llvm::is_contained(Flags.Kept, "-nostdlibinc")) {
    Into.Arguments.insert(Into.Arguments.end(), {"-isysroot", SDK});
    return;
  }
  Into.Arguments.emplace_back("-nostdlibinc");
  Into.LacksSDK = true;
}

llvm::Triple CommandBuilder::choosePlatform(StringRef Triple,
                                            StringRef Architecture) const {
  llvm::Triple Platform(llvm::Triple::normalize(
      Triple.empty() ? llvm::sys::getDefaultTargetTriple() : Triple));
  if (!Architecture.empty()) {
    // Only Apple's compilers take -arch. Their flags say which system is meant.
    if (!Platform.isOSDarwin())
      Platform = llvm::Triple("arm64-apple-darwin");
    Platform.setArchName(Architecture);
  }
  if (!GCC)
    return Platform;
  // One GCC serves both widths, where Clang takes them from the triple.
  if (Platform.isRISCV() && !Flags.ABI.empty())
    return Flags.ABI.starts_with("ilp32") ? Platform.get32BitArchVariant()
                                          : Platform.get64BitArchVariant();
  if (Platform.isAArch64() && Flags.ABI == "ilp32")
    Platform.setEnvironment(llvm::Triple::GNUILP32);
  return Platform;
}

/// Whether Clang's driver would give \p Platform the C library of this machine.
static bool borrowsHostHeaders(const llvm::Triple &Platform,
                               llvm::vfs::FileSystem &Files) {
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  return Platform.isOSLinux() &&
         Platform.get64BitArchVariant().getArch() != Host.getArch() &&
         Files.exists("/usr/include/bits/wordsize.h") &&
         !Files.exists("/usr/" +
                       llvm::Triple::getArchTypeName(Platform.getArch()) +
                       "-linux-" + Platform.getEnvironmentName() + "/include");
}

void CommandBuilder::addLibraryFlags(const llvm::Triple &Platform,
                                     Command &Into) const {
  if (GCC)
    GCC->finish(Platform, Flags, Into);
  if (Flags.Sysroot.empty() && !(GCC && GCC->isKnown()) &&
      borrowsHostHeaders(Platform, Files))
    Into.Arguments.emplace_back("-nostdlibinc");
  demotePrivateHeaders(Into, Files);
  if (Driver.IsNVCC && (Language == "cuda" ||
                        (Language.empty() && Original.File.ends_with(".cu"))))
    llvm::append_range(Into.Arguments, hostFlagsForCUDA(Driver, Files));
}

Command CommandBuilder::buildFor(StringRef Triple,
                                 StringRef Architecture) const {
  Command Result{Original.Directory, Original.File, {}, {}};
  Result.IsAlone = Original.IsAlone;
  Result.Retargeted =
      !Triple.empty() || !Driver.Triple.empty() || !Flags.Triple.empty();
  std::vector<std::string> &Words = Result.Arguments;
  // The driver looks for a toolchain's headers beside the compiler.
  Words = {absoluteFrom("clang", path::parent_path(Arguments.front())),
           "--no-default-config", "-resource-dir=" + resourceFolder()};
  if (Driver.IsCL || Driver.IsCXX)
    Words.emplace_back(Driver.IsCL ? "--driver-mode=cl" : "--driver-mode=g++");

  const bool IsOwnTarget = Triple.empty();
  if (IsOwnTarget)
    Triple = Flags.Triple.empty() ? Driver.Triple : Flags.Triple;
  const bool ChoseTarget =
      Triple.empty() && Architecture.empty() &&
      (isObjC() || Original.IsAmongObjC) && !Flags.ChoosesObjCRuntime &&
      (Original.IsBare ||
       (Arguments.front() == "clang" && Flags.ForTarget.empty()));
  if (ChoseTarget)
    Triple = DefaultAppleTarget;
  const llvm::Triple Platform = choosePlatform(Triple, Architecture);
  if (!Triple.empty() || !Architecture.empty())
    Words.push_back("--target=" + Platform.str());

  if (GCC)
    llvm::append_range(Words, GCC->defaults(Platform, Flags));
  for (const std::string &Flag : Flags.ForTarget)
    // For AArch64, GCC's -mabi chooses only the width.
    if (IsOwnTarget &&
        !(GCC && Platform.isAArch64() && Flag.starts_with("-mabi=")))
      Words.push_back(Flag);
  llvm::append_range(Words, Flags.Kept);
  Result.Warnings = Flags.Warnings;
  if (Platform.isOSDarwin())
    addAppleFlags(Platform, ChoseTarget, Result);
  Result.StopsAtError = Original.IsOptional && !Result.LacksSDK;
  addLibraryFlags(Platform, Result);
  if (!Language.empty() && !Driver.IsCL)
    Words.insert(Words.end(), {"-x", Language});
  Words.insert(Words.end(), {"--", Original.File});
  return Result;
}

std::vector<Command> CommandBuilder::build() const {
  std::vector<Command> Commands;
  for (const std::string &Triple : Config.Targets)
    Commands.push_back(buildFor(Triple, ""));
  if (Commands.empty())
    for (const std::string &Architecture : Flags.Architectures)
      Commands.push_back(buildFor("", Architecture));
  if (Commands.empty())
    Commands.push_back(buildFor("", ""));
  return Commands;
}

void CommandBuilder::addWarnings(Program &Into) const {
  for (const std::string &Flag : Flags.Doubtful)
    Into.Notices.insert(formatv("{0}dropped '{1}', which Clang does not "
                                "support and which could change layouts",
                                WarningMark, Flag));
  for (const std::string &Name : MissingSpecs)
    Into.Notices.insert(formatv(
        "{0}did not find the specs file '{1}', which could change layouts",
        WarningMark, Name));
  if (GCC && !GCC->isKnown())
    Into.Notices.insert(
        formatv("did not find the files of '{0}', and took it for GCC {1}",
                Arguments.front(), GCC->version().getMajor()));
  if (Driver.IsUnknown && Flags.Triple.empty() && Config.Targets.empty())
    Into.Notices.insert(
        formatv("{0}the target of '{1}' is not known, so layouts are for this "
                "machine; --target chooses another",
                WarningMark, path::filename(Arguments.front())));
}

std::vector<Command> makeCommands(const Job &Original, const Settings &Config,
                                  llvm::vfs::FileSystem &Files, Program &Into) {
  CommandBuilder Builder(Original, Config, Files);
  if (Error Failure = Builder.readFlags()) {
    Into.Problems.insert({takeCause(std::move(Failure)).Why,
                          {relativeTo(Original.File, Config.Root)}});
    return {};
  }
  Builder.addWarnings(Into);
  std::vector<Command> Commands = Builder.build();
  for (const ModuleSource &Import : Original.Imports) {
    std::vector<Command> Interfaces = makeCommands(
        {Import.Directory, Import.File, Import.Arguments}, Config, Files, Into);
    for (auto [Importer, Interface] : llvm::zip(Commands, Interfaces)) {
      Interface.ModuleName = Import.Name;
      Interface.Needs = Import.Needs;
      Importer.Imports.push_back(std::move(Interface));
    }
  }
  return Commands;
}

} // namespace padlint
