// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/BuildHabits.h"
#include "lex/RawTokens.h"
#include "model/Location.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;

std::string outputOf(const Job &J) {
  const auto Flag = llvm::find(J.Arguments, "-o");
  return J.Arguments.end() - Flag > 1 ? absoluteFrom(Flag[1], J.Directory) : "";
}

void dropFrontEndEntries(std::vector<Job> &Jobs) {
  auto IsFrontEnd = [](const Job &J) {
    return J.Arguments.size() > 1 && J.Arguments[1] == "-cc1";
  };
  llvm::StringSet<> Driven;
  for (const Job &J : Jobs)
    if (!IsFrontEnd(J))
      Driven.insert(J.File);
  llvm::erase_if(Jobs, [&](const Job &J) {
    return IsFrontEnd(J) && Driven.contains(J.File);
  });
}

bool isEntryOfIncluder(const Job &J) {
  return isHeader(J.File) &&
         llvm::any_of(J.Arguments,
                      [](StringRef Word) {
                        return !Word.starts_with("-") && !isHeader(Word);
                      }) &&
         llvm::none_of(J.Arguments, [&](StringRef Word) {
           return absoluteFrom(Word, J.Directory) == J.File;
         });
}

/// The source of what `-include NAME` finds as NAME.gch or NAME.pch, if NAME
/// itself is not there.
static StringRef findPrecompiled(StringRef Name, const Job &User,
                                 const llvm::StringMap<std::string> &Sources) {
  SmallVector<std::string> Paths{absoluteFrom(Name, User.Directory)};
  for (StringRef Word : User.Arguments)
    if (Word.consume_front("-I"))
      Paths.push_back(absoluteFrom(Name, absoluteFrom(Word, User.Directory)));
  for (const std::string &Path : Paths) {
    if (llvm::sys::fs::exists(Path))
      break;
    for (const StringRef Suffix : {".gch", ".pch"})
      if (const auto Found = Sources.find(Path + Suffix.str());
          Found != Sources.end())
        return Found->second;
  }
  return {};
}

void resolvePrecompiledHeaders(std::vector<Job> &Jobs) {
  llvm::StringMap<std::string> Sources;
  for (const Job &J : Jobs)
    if (const std::string Output = outputOf(J);
        isHeader(J.File) && !Output.empty())
      Sources[Output] = J.File;
  if (Sources.empty())
    return;
  for (Job &J : Jobs) {
    for (auto [Flag, Value] :
         llvm::zip(J.Arguments, llvm::drop_begin(J.Arguments))) {
      std::string Source;
      if (Flag == "-include-pch")
        Source = Sources.lookup(absoluteFrom(Value, J.Directory));
      else if (Flag == "-include")
        Source = findPrecompiled(Value, J, Sources);
      if (!Source.empty()) {
        Flag = "-include";
        Value = std::move(Source);
      }
    }
  }
}

/// The sources that \p File includes, if it holds nothing but directives.
static std::vector<std::string> readUnity(StringRef File) {
  std::vector<std::string> Members;
  const auto Text = llvm::MemoryBuffer::getFile(File);
  RawTokens Tokens(Text ? (*Text)->getBuffer() : "", 0);
  while (const RawToken Token = Tokens.next()) {
    if (!Token.isDirective())
      return {};
    const StringRef Name =
        Token.Text.split("include").second.trim().trim("\"<>");
    if (Token.directiveName() == "include" && !isHeader(Name))
      Members.push_back(realPath(Name, path::parent_path(File)));
  }
  return Members;
}

std::vector<Job> splitUnityBuilds(ArrayRef<Job> Jobs) {
  std::vector<Job> Members;
  for (const Job &Unity : Jobs) {
    for (const std::string &File : readUnity(Unity.File)) {
      Job &Member = Members.emplace_back(Unity);
      Member.File = File;
      for (std::string &Word : Member.Arguments)
        if (absoluteFrom(Word, Unity.Directory) == Unity.File)
          Word = File;
    }
  }
  return Members;
}

} // namespace padlint
