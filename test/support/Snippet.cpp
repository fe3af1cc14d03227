// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include "lint/ReadNotes.h"
#include "parse/Parser.h"
#include "report/Wording.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static constexpr StringRef Root = "/snippet";

bool Analysed::has(StringRef Name) const {
  return llvm::any_of(Linted.Results.Records,
                      [&](const Entry &E) { return E.Name == Name; });
}

const Entry &Analysed::operator[](StringRef Name) const {
  for (const Entry &E : Linted.Results.Records)
    if (E.Name == Name)
      return E;
  llvm::report_fatal_error("no record '" + Name + "'; " +
                               llvm::join(errors(), "; "),
                           /*gen_crash_diag=*/false);
}

std::string Analysed::orderOf(StringRef Name) const {
  const std::optional<Suggestion> &Better = (*this)[Name].Suggested;
  return Better ? llvm::join(Better->Order, ", ") : "";
}

std::string Analysed::offsetsOf(StringRef Name) const {
  std::vector<std::string> Parts;
  for (const Member &M : (*this)[Name].Members)
    Parts.push_back(formatv("{0}@{1}", M.Name, M.OffsetBits / ByteBits));
  return llvm::join(Parts, " ");
}

std::vector<std::string> Analysed::findings() const {
  std::vector<std::string> Messages;
  for (const Finding &F : Linted.Results.Findings)
    Messages.push_back(F.Message);
  return Messages;
}

std::vector<std::string> Analysed::errors() const {
  std::vector<std::string> Messages;
  for (const Problem &P : Source.Problems)
    Messages.push_back(
        formatv("{0}:{1}: {2}", P.Where.File, P.Where.Line, spell(P.Why)));
  return Messages;
}

Analysed analyseBroken(const Snippet &Input) {
  std::map<std::string, std::string> Texts = Input.Others;
  Texts[Input.File] = Input.Code;
  const auto Memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Name, Text] : Texts)
    Memory->addFile(absoluteFrom(Name, Root), 0,
                    llvm::MemoryBuffer::getMemBuffer(Text));
  // Clang's own headers come from the disk, which must not be asked to enter
  // the root.
  const auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::createPhysicalFileSystem().release());
  Files->pushOverlay(Memory);

  Analysed Result;
  Settings &Config = Result.Config;
  Config = llvm::cantFail(
      parseSettings(Input.Config, absoluteFrom(SettingsFileName, Root)));
  Config.Targets = Input.Targets;
  Config.Explain = Input.Explain;
  Parser Reader({{Config.Root},
                 {.Uses = Input.Uses,
                  .Storage = Input.Storage,
                  .Exposure = Config.ChecksExposedPadding},
                 Input.Deep,
                 Input.ServesManyFiles});
  for (const std::string &Name : llvm::make_first_range(Texts)) {
    if (isHeader(Name) && Name != Input.File)
      continue;
    Job Compile{"/",
                absoluteFrom(Name, Root),
                {Input.Compiler},
                /*IsBare=*/Input.Flags.empty()};
    if (StringRef(Name).ends_with(".cpp"))
      Compile.Arguments.emplace_back("-std=c++20");
    llvm::append_range(Compile.Arguments, Input.Flags);
    Result.Source.merge(Reader.parse(Compile, Config, Files));
    for (const StringRef Strategy : Reader.attempts())
      Result.Attempts.push_back(Strategy.str());
  }
  auto Read = [&](StringRef Name) {
    return Texts.contains(Name.str())
               ? std::optional<StringRef>(Texts[Name.str()])
               : std::nullopt;
  };
  VendorFinder Vendors(Config.Root, "");
  Result.Linted =
      lint(Result.Source, readSourceNotes(Result.Source, false, Read, Vendors),
           Config);
  return Result;
}

Analysed analyse(const Snippet &Input) {
  Analysed Result = analyseBroken(Input);
  if (!Result.Source.Problems.empty())
    llvm::report_fatal_error(StringRef("the snippet does not parse: " +
                                       llvm::join(Result.errors(), "; ")),
                             /*gen_crash_diag=*/false);
  return Result;
}

} // namespace padlint
