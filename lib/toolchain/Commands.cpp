// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Commands.h"
#include "lex/RawTokens.h"
#include "toolchain/Compiler.h"
#include "toolchain/Flags.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

namespace padlint {

namespace path = llvm::sys::path;

static constexpr StringRef DefaultAppleTarget = "arm64-apple-ios15";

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
  SmallString<128> Output;
  if (!llvm::sys::fs::can_execute(Finder) ||
      llvm::sys::fs::createTemporaryFile("padlint-sdk", "", Output))
    return {};
  const llvm::FileRemover Cleanup(Output);
  std::string Name = "macosx";
  if (Triple.isWatchOS() ||
      (Triple.isiOS() && !Triple.isMacCatalystEnvironment())) {
    Name = Triple.isTvOS() ? "appletv" : "iphone";
    Name = (Triple.isWatchOS() ? "watch" : Name) +
           (Triple.isSimulatorEnvironment() ? "simulator" : "os");
  }
  if (llvm::sys::ExecuteAndWait(
          Finder, {Finder, "--sdk", Name, "--show-sdk-path"}, std::nullopt,
          {StringRef(), Output.str(), StringRef()}))
    return {};
  const auto Buffer = llvm::MemoryBuffer::getFile(Output);
  return Buffer ? (*Buffer)->getBuffer().trim().str() : "";
}

namespace {
class CommandBuilder {
public:
  CommandBuilder(const Job &Original, const Settings &Config,
                 llvm::vfs::FileSystem &Files)
      : Original(Original), Config(Config), Files(Files),
        Arguments(withoutLaunchers(Original.Arguments)),
        Driver(identifyCompiler(Arguments.front())) {}

  Error readFlags();
  std::vector<Command> build() const;
  void addWarnings(Program &Into) const;

private:
  bool isObjC() const;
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
};
} // namespace

Error CommandBuilder::readFlags() {
  Driver.IsCL |= llvm::is_contained(Arguments, "--driver-mode=cl");
  Driver.IsCXX |= llvm::is_contained(Arguments, "--driver-mode=g++");
  SmallVector<const char *, 64> Words;
  for (const std::string &Word : Arguments.drop_front())
    // To cl, a path such as /Users/me/a.c is a flag.
    if (absoluteFrom(Word, Original.Directory) != Original.File ||
        (!Words.empty() && StringRef(Words.back()).starts_with("-i")))
      Words.push_back(Word.c_str());

  llvm::BumpPtrAllocator Arena;
  llvm::cl::ExpansionContext Responses(
      Arena, Driver.IsCL ? llvm::cl::TokenizeWindowsCommandLine
                         : llvm::cl::TokenizeGNUCommandLine);
  if (Error Failure = Responses.setVFS(&Files)
                          .setCurrentDir(Original.Directory)
                          .expandResponseFiles(Words))
    return Failure;
  // CMake's module maps exist only once the file is built, and hold no layout.
  // The other three are paths for Apple's linker.
  for (const StringRef Word : Words)
    if (Word.starts_with("@") && !Word.ends_with(".modmap") &&
        !llvm::is_contained({"@rpath", "@loader_path", "@executable_path"},
                            Word.split('/').first))
      return fail(because(Code::MissingResponseFile, Word.drop_front()));

  llvm::erase_if(Words, [&](StringRef Word) {
    return llvm::is_contained(Config.RemovedArgs, Word);
  });
  const auto *Inputs = llvm::find(Words, StringRef("--"));
  Words.truncate(Inputs - Words.begin());
  for (const std::string &Word : Config.ExtraArgs)
    Words.push_back(Word.c_str());
  Flags = sortFlags(Words, Driver.IsCL);
  Language = chooseLanguage(Original, Flags, Driver, Files);
  return Error::success();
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
  if (const std::string SDK = findAppleSDK(Triple); !SDK.empty()) {
    Into.Arguments.insert(Into.Arguments.end(), {"-isysroot", SDK});
    return;
  }
  Into.Arguments.emplace_back("-nostdlibinc");
  Into.LacksSDK = true;
}

Command CommandBuilder::buildFor(StringRef Triple,
                                 StringRef Architecture) const {
  Command Result{Original.Directory, Original.File, {}, {}};
  Result.Retargeted =
      !Triple.empty() || !Driver.Triple.empty() || !Flags.Triple.empty();
  std::vector<std::string> &Words = Result.Arguments;
  // The driver looks for a toolchain's headers beside the compiler.
  Words = {absoluteFrom("clang", path::parent_path(Arguments.front())),
           "--no-default-config",
           "-resource-dir=" + llvm::sys::Process::GetEnv("PADLINT_RESOURCE_DIR")
                                  .value_or(PADLINT_RESOURCE_DIR)};
  if (Driver.IsCL || Driver.IsCXX)
    Words.emplace_back(Driver.IsCL ? "--driver-mode=cl" : "--driver-mode=g++");

  bool ChoseTarget = false;
  if (Triple.empty()) {
    llvm::append_range(Words, Driver.Defaults);
    llvm::append_range(Words, Flags.ForTarget);
    Triple = Flags.Triple.empty() ? Driver.Triple : Flags.Triple;
    ChoseTarget = Triple.empty() && Architecture.empty() && isObjC() &&
                  !Flags.ChoosesObjCRuntime &&
                  (Original.IsBare ||
                   (Arguments.front() == "clang" && Flags.ForTarget.empty()));
    if (ChoseTarget)
      Triple = DefaultAppleTarget;
  }
  llvm::Triple Platform(llvm::Triple::normalize(
      Triple.empty() ? llvm::sys::getDefaultTargetTriple() : Triple));
  if (!Architecture.empty()) {
    // Only Apple's compilers take -arch. Their flags say which system is meant.
    if (!Platform.isOSDarwin())
      Platform = llvm::Triple("arm64-apple-darwin");
    Platform.setArchName(Architecture);
  }
  if (!Triple.empty() || !Architecture.empty())
    Words.push_back("--target=" + Platform.str());
  llvm::append_range(Words, Flags.Kept);
  if (Platform.isOSDarwin())
    addAppleFlags(Platform, ChoseTarget, Result);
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
  return Builder.build();
}

} // namespace padlint
