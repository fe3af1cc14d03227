// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "xcode/CompileFlags.h"

#include "model/Location.h"
#include "xcode/Discovery.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;

namespace {

struct ApplePlatform {
  StringRef SDK;
  /// As a triple and a platform filter name it.
  StringRef System;
  StringRef Architecture;
  StringRef VersionSetting;
  StringRef DefaultVersion;
};

} // namespace

/// A target for several platforms gets the first of these.
static constexpr std::array<ApplePlatform, 5> ApplePlatforms{{
    {"iphoneos", "ios", "arm64", "IPHONEOS_DEPLOYMENT_TARGET", "15.0"},
    {"macosx", "macos", "arm64", "MACOSX_DEPLOYMENT_TARGET", "12.0"},
    {"appletvos", "tvos", "arm64", "TVOS_DEPLOYMENT_TARGET", "15.0"},
    {"watchos", "watchos", "arm64_32", "WATCHOS_DEPLOYMENT_TARGET", "8.0"},
    {"xros", "xros", "arm64", "XROS_DEPLOYMENT_TARGET", "1.0"},
}};

BuildSettings defaultBuildSettings(StringRef Project, StringRef Target,
                                   StringRef Configuration) {
  BuildSettings Values;
  // Commands run in the project's folder, whose path may have spaces or quotes.
  for (const StringRef Name : {"SRCROOT", "SOURCE_ROOT", "PROJECT_DIR"})
    Values.assign(Name, ".");
  Values.assign("PROJECT_NAME", Project);
  Values.assign("PROJECT", Project);
  Values.assign("TARGET_NAME", Target);
  Values.assign("CONFIGURATION", Configuration);
  Values.assign("ARCHS_STANDARD", "arm64");
  Values.assign("OTHER_CPLUSPLUSFLAGS", "$(OTHER_CFLAGS)");
  Values.setCondition("config", Configuration);
  Values.setCondition("variant", "normal");
  return Values;
}

static const ApplePlatform &choosePlatform(BuildSettings &Values) {
  for (const StringRef Setting : {"SDKROOT", "SUPPORTED_PLATFORMS"})
    for (const ApplePlatform &Each : ApplePlatforms)
      if (StringRef(Values.value(Setting)).contains_insensitive(Each.SDK))
        return Each;
  // Without an SDK Xcode builds for the Mac, unless it is told otherwise.
  return ApplePlatforms[Values.value(ApplePlatforms[0].VersionSetting).empty()];
}

/// A path that ends in `**` stands for all the folders under it.
void TargetFlags::addSearchPaths(StringRef Setting, StringRef Flag) {
  for (const std::string &Written : Values.list(Setting)) {
    StringRef Path = Written;
    const bool IsRecursive = Path.consume_back("**");
    // An absolute path leads into an SDK or a build, which is not the
    // checkout's.
    if (Path.starts_with("/"))
      continue;
    const std::string Top = findIgnoringCase(absoluteFrom(Path, Folder));
    std::set<std::string> Folders{Top};
    if (IsRecursive)
      for (const std::string &File : listFiles(Top))
        if (path::extension(File).starts_with(".h"))
          Folders.insert(path::parent_path(File).str());
    for (const std::string &Each : Folders)
      if (llvm::sys::fs::is_directory(Each))
        Common.insert(Common.end(), {Flag.str(), Each});
  }
}

TargetFlags::TargetFlags(BuildSettings Given, std::string Folder)
    : Values(std::move(Given)), Folder(std::move(Folder)) {
  const ApplePlatform &Platform = choosePlatform(Values);
  System = Platform.System;
  Values.assign("PLATFORM_NAME", Platform.SDK);
  Values.setCondition("sdk", Platform.SDK);
  const StringRef Architecture =
      Values.value("ARCHS") == "x86_64" ? "x86_64" : Platform.Architecture;
  Values.setCondition("arch", Architecture);
  const std::string Version = Values.value(Platform.VersionSetting);

  // Every host gets the same result, from padlint's stand-in for the SDK.
  Common = {"clang",
            formatv("--target={0}-apple-{1}{2}", Architecture, System,
                    Version.empty() ? Platform.DefaultVersion : Version),
            "-nostdlibinc",
            Values.isOn("CLANG_ENABLE_OBJC_ARC") ? "-fobjc-arc"
                                                 : "-fno-objc-arc"};
  for (const auto &[Setting, Flag] :
       {std::pair{"CLANG_ENABLE_OBJC_WEAK", "-fobjc-weak"},
        {"GCC_SHORT_ENUMS", "-fshort-enums"},
        {"GCC_CHAR_IS_UNSIGNED_CHAR", "-funsigned-char"}})
    if (Values.isOn(Setting))
      Common.emplace_back(Flag);
  if (Values.value("ENABLE_NS_ASSERTIONS") == "NO")
    Common.emplace_back("-DNS_BLOCK_ASSERTIONS=1");
  for (const StringRef Setting :
       {"GCC_PREPROCESSOR_DEFINITIONS",
        "GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS"})
    for (const std::string &Definition : Values.list(Setting))
      Common.push_back("-D" + Definition);
  addSearchPaths("USER_HEADER_SEARCH_PATHS", "-iquote");
  addSearchPaths("HEADER_SEARCH_PATHS", "-I");
  addSearchPaths("SYSTEM_HEADER_SEARCH_PATHS", "-isystem");
  addSearchPaths("FRAMEWORK_SEARCH_PATHS", "-F");
  if (const std::string Prefix = Values.value("GCC_PREFIX_HEADER");
      !Prefix.empty())
    Common.insert(
        Common.end(),
        {"-include", findIgnoringCase(absoluteFrom(StringRef(Prefix).trim('"'),
                                                   this->Folder))});
}

bool TargetFlags::builds(StringRef File, ArrayRef<StringRef> Filters) {
  auto Lists = [&](StringRef Setting) {
    return llvm::any_of(Values.list(Setting), [&](StringRef Glob) {
      Glob.consume_front("./");
      const std::string Ending = ("*/" + Glob).str();
      const auto Pattern =
          llvm::expectedToOptional(llvm::GlobPattern::create(Ending));
      return Pattern && Pattern->match(File);
    });
  };
  return (Filters.empty() || llvm::is_contained(Filters, System)) &&
         (!Lists("EXCLUDED_SOURCE_FILE_NAMES") ||
          Lists("INCLUDED_SOURCE_FILE_NAMES"));
}

std::vector<std::string> TargetFlags::commandFor(StringRef File,
                                                 StringRef FileType,
                                                 StringRef OwnFlags) {
  const std::string ForAll = Values.value("GCC_INPUT_FILETYPE");
  const StringRef Language =
      llvm::StringSwitch<StringRef>(ForAll.starts_with("sourcecode") ? ForAll
                                                                     : FileType)
          .Case("sourcecode.c.c", "c")
          .Case("sourcecode.c.objc", "objective-c")
          .Case("sourcecode.cpp.cpp", "c++")
          .Case("sourcecode.cpp.objcpp", "objective-c++")
          .Default("");
  const bool IsCXX =
      Language.empty()
          ? !llvm::is_contained({".c", ".m"}, path::extension(File))
          : Language.ends_with("++");

  std::vector<std::string> Command = Common;
  if (!Language.empty())
    Command.insert(Command.end(), {"-x", Language.str()});
  if (const std::string Standard = Values.value(
          IsCXX ? "CLANG_CXX_LANGUAGE_STANDARD" : "GCC_C_LANGUAGE_STANDARD");
      !Standard.empty() && Standard != "compiler-default")
    Command.push_back(Standard == "ansi" ? "-ansi" : "-std=" + Standard);
  llvm::append_range(
      Command, Values.list(IsCXX ? "OTHER_CPLUSPLUSFLAGS" : "OTHER_CFLAGS"));
  llvm::append_range(Command, BuildSettings::split(Values.expand(OwnFlags)));
  Command.insert(Command.end(), {"-c", File.str()});
  return Command;
}

} // namespace padlint
