// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/PrefixHeaders.h"
#include "lex/RawTokens.h"
#include "llvm/Support/Path.h"

namespace padlint {

/// CMake lists a project's headers under `#pragma GCC system_header`, which
/// would pass to them all. Returns those headers, if \p Text is such a list.
static std::optional<std::vector<std::string>> readHeaderList(StringRef Text) {
  std::vector<std::string> Headers;
  bool IsSystem = false;
  RawTokens Tokens(Text, 0);
  while (const RawToken Token = Tokens.next()) {
    const StringRef Name = Token.isDirective() ? Token.directiveName() : "";
    const StringRef Operand = Token.Text.split(Name).second.trim();
    if (Name == "include")
      Headers.push_back(Operand.trim("\"<>").str());
    else if (Name == "pragma" && Operand.ends_with("system_header"))
      IsSystem = true;
    else if (Name != "endif" &&
             (Name != "ifdef" ||
              !llvm::is_contained({"__cplusplus", "__OBJC__"}, Operand)))
      return std::nullopt;
  }
  return IsSystem ? std::optional(Headers) : std::nullopt;
}

void readPrefixAsText(clang::PreprocessorOptions &Options, StringRef MainFile,
                      llvm::vfs::FileSystem &Files) {
  SmallString<256> Source(std::exchange(Options.ImplicitPCHInclude, {}));
  llvm::sys::path::replace_extension(Source, "");
  if (llvm::sys::path::has_extension(Source) && Files.exists(Source) &&
      !llvm::is_contained(Options.Includes, Source))
    Options.Includes.insert(Options.Includes.begin(), Source.str().str());
  Options.PCHThroughHeader.clear();
  Options.PCHWithHdrStop = Options.PCHWithHdrStopCreate = false;
  Options.ChainedIncludes.clear();

  for (const std::string &Header : std::exchange(Options.Includes, {})) {
    const auto Text = Files.getBufferForFile(Header);
    const auto Listed =
        Text ? readHeaderList((*Text)->getBuffer()) : std::nullopt;
    llvm::append_range(Options.Includes, Listed.value_or(std::vector{Header}));
  }
  const auto Main = Files.status(MainFile);
  Options.Includes.erase(
      llvm::find_if(Options.Includes,
                    [&](StringRef Header) {
                      const auto Status = Files.status(Header);
                      return Main && Status && Status->equivalent(*Main);
                    }),
      Options.Includes.end());
}

} // namespace padlint
