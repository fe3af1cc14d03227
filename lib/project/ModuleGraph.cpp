// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/ModuleGraph.h"
#include "lex/RawTokens.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace padlint {

bool isModuleInterface(StringRef Path) {
  return llvm::is_contained({".cppm", ".ccm", ".cxxm", ".c++m", ".ixx"},
                            llvm::sys::path::extension(Path));
}

namespace {

struct ModuleLines {
  /// Empty unless others can import the file.
  std::string Provides;
  std::vector<std::string> Needs;
};

} // namespace

/// Reads such as `a.b:c;`. Anything else gives nothing.
static std::string readModuleName(RawTokens &Tokens) {
  std::string Name;
  for (RawToken Token = Tokens.next(); !Token.is(clang::tok::semi);
       Token = Tokens.next()) {
    if (!Token.isWord() && !Token.is(clang::tok::period) &&
        !Token.is(clang::tok::colon))
      return {};
    Name += Token.Text;
  }
  return Name;
}

static ModuleLines readModuleLines(StringRef File) {
  ModuleLines Result;
  const auto Text = llvm::MemoryBuffer::getFile(File);
  RawTokens Tokens(Text ? (*Text)->getBuffer() : "", 0);
  std::string Module;
  bool IsExported = false;
  while (const RawToken Token = Tokens.next()) {
    const std::string Name = Token.Text == "module" || Token.Text == "import"
                                 ? readModuleName(Tokens)
                                 : "";
    if (std::exchange(IsExported, Token.Text == "export") &&
        Token.Text == "module")
      Result.Provides = Name;
    if (Name.empty() || Name == ":private")
      continue;
    if (Token.Text == "import") {
      Result.Needs.push_back(Name.starts_with(':') ? Module + Name : Name);
      continue;
    }
    Module = StringRef(Name).split(':').first;
    if (Module != Name)
      Result.Provides = Name;
    else if (Result.Provides.empty())
      Result.Needs.push_back(Name);
  }
  return Result;
}

/// Spares a project without modules the reading of its sources.
static bool mayUseModules(const Job &J) {
  return isModuleInterface(J.File) ||
         llvm::any_of(J.Arguments, [](StringRef Word) {
           return Word.ends_with(".modmap") || Word.ends_with("c++-module") ||
                  Word.starts_with("-fmodule-output") || Word == "-fmodules-ts";
         });
}

static void compileAsInterface(std::vector<std::string> &Arguments) {
  Arguments.insert(llvm::find(Arguments, "--"), "-xc++-module");
}

/// A cycle is left for Clang to report.
static void addImport(const std::string &Name,
                      const llvm::StringMap<ModuleSource> &Providers,
                      llvm::StringSet<> &Seen, Job &Into) {
  const auto Provider = Providers.find(Name);
  if (Provider == Providers.end() || !Seen.insert(Name).second)
    return;
  for (const std::string &Needed : Provider->second.Needs)
    addImport(Needed, Providers, Seen, Into);
  Into.Imports.push_back(Provider->second);
}

void addImports(std::vector<Job> &Jobs, ArrayRef<Job> Database) {
  llvm::StringMap<ModuleSource> Providers;
  for (const Job &J : Database) {
    if (ModuleLines Lines =
            mayUseModules(J) ? readModuleLines(J.File) : ModuleLines();
        !Lines.Provides.empty()) {
      ModuleSource Source{Lines.Provides, J.Directory, J.File, J.Arguments,
                          std::move(Lines.Needs)};
      compileAsInterface(Source.Arguments);
      Providers.try_emplace(Lines.Provides, std::move(Source));
    }
  }
  if (Providers.empty())
    return;
  for (Job &J : Jobs) {
    const ModuleLines Lines = readModuleLines(J.File);
    if (!Lines.Provides.empty())
      compileAsInterface(J.Arguments);
    llvm::StringSet<> Seen;
    for (const std::string &Name : Lines.Needs)
      addImport(Name, Providers, Seen, J);
  }
}

} // namespace padlint
