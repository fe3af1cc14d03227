// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/CommandDigest.h"

#include "parse/Invocation.h"
#include "toolchain/Compiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace padlint {

/// \p J for an empty file, with only the words that can choose a toolchain.
static Job withoutOwnWords(const Job &J) {
  Job Bare = J;
  Bare.File = ("/padlint-empty" + llvm::sys::path::extension(J.File)).str();
  Bare.Imports.clear();
  const ArrayRef<std::string> Words = withoutLaunchers(J.Arguments);
  Bare.Arguments = {Words.front()};
  for (const auto [Previous, Word] : llvm::zip(Words, Words.drop_front()))
    if (llvm::is_contained(
            {"-target", "-arch", "-isysroot", "--sysroot", "--config"}, Word) ||
        llvm::is_contained(
            {"-target", "-arch", "-isysroot", "--sysroot", "--config"},
            Previous) ||
        Word.starts_with("--target=") || Word.starts_with("--sysroot=") ||
        Word.starts_with("--config=") || Word.starts_with("--driver-mode=") ||
        (Word.starts_with("-m") && Word != "-mllvm") ||
        (Word.starts_with("@") && !Word.ends_with(".modmap")))
      Bare.Arguments.push_back(Word);
  return Bare;
}

const std::string &CommandDigests::of(const Job &J) {
  const auto [Entry, IsNew] = Known.try_emplace(withoutOwnWords(J));
  auto &[Bare, Text] = *Entry;
  if (!IsNew)
    return Text;
  const Overlay Empty{{Bare.File, ""}};
  const FileSystem Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Empty);
  Program Unused;
  for (const Command &Compile : makeCommands(Bare, Config, *Files, Unused))
    Text += describeInvocation(Compile, Files);
  return Text;
}

} // namespace padlint
