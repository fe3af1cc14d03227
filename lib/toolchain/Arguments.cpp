// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Arguments.h"
#include "model/Location.h"
#include "model/Reason.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;

using Words = std::vector<std::string>;

/// If the next of \p Rest is one of \p Names, takes it and its value, which
/// follows an equals sign or is the next word.
static std::optional<StringRef> takeOption(ArrayRef<std::string> &Rest,
                                           ArrayRef<StringRef> Names) {
  const auto [Name, Value] = StringRef(Rest.front()).split('=');
  const bool IsJoined = Name.size() < Rest.front().size();
  if (!llvm::is_contained(Names, Name) || (!IsJoined && Rest.size() < 2))
    return std::nullopt;
  const StringRef Result = IsJoined ? Value : Rest[1];
  Rest = Rest.drop_front(IsJoined ? 1 : 2);
  return Result;
}

/// Keeps what bears on the host's code.
static Words translateNVCC(ArrayRef<std::string> Rest) {
  Words Result;
  auto AddEach = [&](StringRef Prefix, StringRef List) {
    for (const StringRef Item : llvm::split(List, ','))
      Result.push_back((Prefix + Item).str());
  };
  while (!Rest.empty()) {
    if (const auto Files = takeOption(Rest, {"--options-file", "-optf"})) {
      AddEach("@", *Files);
    } else if (const auto Folders =
                   takeOption(Rest, {"-isystem", "--system-include"})) {
      AddEach("-isystem", *Folders);
    } else if (const auto Flags =
                   takeOption(Rest, {"-Xcompiler", "--compiler-options"})) {
      for (const StringRef Group : llvm::split(*Flags, ' '))
        AddEach("", Group);
    } else if (const auto Language = takeOption(Rest, {"-x", "--x"})) {
      AddEach("-x", *Language == "cu" ? "cuda" : *Language);
    } else if (!takeOption(Rest,
                           {"-arch", "-code", "-gencode", "--generate-code",
                            "-ccbin", "-Xptxas", "-Xfatbin", "-Xcudafe"})) {
      Result.push_back(Rest.front());
      Rest = Rest.drop_front();
    }
  }
  return Result;
}

/// Keeps what bears on layout. Both compilers give an enumeration the smallest
/// type that holds it. `__packed` stays unknown, so that no such record gets a
/// size.
static Words translateIAROrKeil(ArrayRef<std::string> Rest) {
  Words Result{"-fshort-enums", "-ffreestanding"};
  for (const StringRef Keyword :
       {"__interrupt", "__irq", "__no_init", "__noreturn", "__ramfunc",
        "__root", "__task", "__weak"})
    Result.push_back(("-D" + Keyword + "=").str());
  while (!Rest.empty()) {
    if (const auto File = takeOption(Rest, {"-f", "--via"})) {
      Result.push_back("@" + File->str());
    } else if (const auto Header =
                   takeOption(Rest, {"--preinclude", "-include"})) {
      Result.insert(Result.end(), {"-include", Header->str()});
    } else {
      const StringRef Word = Rest.front();
      const size_t Count = llvm::is_contained({"-D", "-U", "-I"}, Word) ? 2 : 1;
      if (llvm::is_contained({"-D", "-U", "-I"}, Word.take_front(2)))
        llvm::append_range(Result, Rest.take_front(Count));
      else if (Word == "--enum_is_int" || Word == "-fno-short-enums")
        Result.emplace_back("-fno-short-enums");
      else if (llvm::is_contained(
                   {"-xc++", "--c++", "--ec++", "--eec++", "--cpp", "--cpp11"},
                   Word))
        Result.emplace_back("-xc++");
      Rest = Rest.drop_front(std::min(Count, Rest.size()));
    }
  }
  return Result;
}

/// Bear records Clang's own front end too, which names its target otherwise.
static Words translateFrontEnd(ArrayRef<std::string> Rest) {
  Words Result;
  while (!Rest.empty()) {
    if (const auto Triple = takeOption(Rest, {"-triple"})) {
      Result.push_back("--target=" + Triple->str());
    } else if (!takeOption(Rest,
                           {"-resource-dir", "-main-file-name",
                            "-internal-isystem", "-internal-externc-isystem",
                            "-target-cpu", "-target-feature", "-target-abi",
                            "-tune-cpu"})) {
      Result.push_back(Rest.front());
      Rest = Rest.drop_front();
    }
  }
  return Result;
}

static Error expandResponses(Words &Flags, llvm::cl::ExpansionContext &Reader) {
  auto Pointers = llvm::map_to_vector(Flags, std::mem_fn(&std::string::c_str));
  if (Error Failure = Reader.expandResponseFiles(Pointers))
    return Failure;
  Flags = Words(Pointers.begin(), Pointers.end());
  // CMake's module maps exist only once the file is built, and hold no layout.
  // The other three are paths for Apple's linker.
  for (const StringRef Word : Flags)
    if (Word.starts_with("@") && !Word.ends_with(".modmap") &&
        !llvm::is_contained({"@rpath", "@loader_path", "@executable_path"},
                            Word.split('/').first))
      return fail(because(Code::MissingResponseFile, Word.drop_front()));
  return Error::success();
}

/// Clang reads its --config files first, wherever the option stands.
static Error expandConfigurations(Words &Flags, const Job &Original,
                                  const Compiler &Driver,
                                  llvm::vfs::FileSystem &Files) {
  Words Own;
  Words Folders;
  SmallVector<StringRef> Names;
  for (ArrayRef<std::string> Rest = Flags; !Rest.empty();) {
    if (const auto Name = takeOption(Rest, {"--config"})) {
      Names.push_back(*Name);
    } else if (const auto Folder = takeOption(
                   Rest, {"--config-user-dir", "--config-system-dir"})) {
      Folders.push_back(absoluteFrom(*Folder, Original.Directory));
    } else {
      Own.push_back(Rest.front());
      Rest = Rest.drop_front();
    }
  }
  Folders.push_back(path::parent_path(Driver.Path).str());

  llvm::BumpPtrAllocator Arena;
  llvm::cl::ExpansionContext Reader(Arena, llvm::cl::tokenizeConfigFile);
  const SmallVector<StringRef> Search(Folders.begin(), Folders.end());
  Reader.setVFS(&Files).setSearchDirs(Search);
  for (const StringRef Name : llvm::reverse(Names)) {
    SmallString<128> Path;
    if (!Reader.findConfigFile(Name.contains('/')
                                   ? absoluteFrom(Name, Original.Directory)
                                   : Name.str(),
                               Path))
      return fail(because(Code::MissingConfiguration, Name));
    SmallVector<const char *> Read;
    if (Error Failure = Reader.readConfigFile(Path, Read))
      return Failure;
    Own.insert(Own.begin(), Read.begin(), Read.end());
  }
  Flags = std::move(Own);
  return Error::success();
}

Expected<Words> expandArguments(const Job &Original, const Compiler &Driver,
                                llvm::vfs::FileSystem &Files) {
  Words Flags;
  for (const std::string &Word :
       withoutLaunchers(Original.Arguments).drop_front())
    // To cl, a path such as /Users/me/a.c is a flag.
    if (absoluteFrom(Word, Original.Directory) != Original.File ||
        (!Flags.empty() && Flags.back().starts_with("-i")))
      Flags.push_back(Word);
  if (!Flags.empty() && Flags.front() == "-cc1")
    Flags = translateFrontEnd(Flags);

  llvm::BumpPtrAllocator Arena;
  llvm::cl::ExpansionContext Reader(
      Arena, Driver.IsCL ? llvm::cl::TokenizeWindowsCommandLine
                         : llvm::cl::TokenizeGNUCommandLine);
  Reader.setVFS(&Files).setCurrentDir(Original.Directory);
  // nvcc's options name files, and those files hold more of its options.
  for (unsigned Rounds = Driver.IsNVCC ? 2 : 1; Rounds; --Rounds) {
    if (Driver.IsNVCC)
      Flags = translateNVCC(Flags);
    if (Error Failure = expandResponses(Flags, Reader))
      return Failure;
  }
  // The second round drops what the files of the first have brought.
  for (unsigned Rounds = Driver.IsIAROrKeil ? 2 : 0; Rounds; --Rounds) {
    Flags = translateIAROrKeil(Flags);
    if (Error Failure = expandResponses(Flags, Reader))
      return Failure;
  }
  if (Error Failure = expandConfigurations(Flags, Original, Driver, Files))
    return Failure;
  return Flags;
}

} // namespace padlint
