// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/Programs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace padlint {

std::optional<std::string> readOutputOf(ArrayRef<StringRef> Command,
                                        bool WithErrors) {
  constexpr unsigned MostSeconds = 30;
  SmallString<128> Output;
  if (llvm::sys::fs::createTemporaryFile("padlint-output", "", Output))
    return std::nullopt;
  const llvm::FileRemover Cleanup(Output);
  SmallVector<StringRef> Words{"env", "LC_ALL=C"};
  llvm::append_range(Words, Command);
  if (llvm::sys::ExecuteAndWait(
          "/usr/bin/env", Words, std::nullopt,
          {StringRef(), Output.str(), WithErrors ? Output.str() : StringRef()},
          MostSeconds))
    return std::nullopt;
  const auto Text = llvm::MemoryBuffer::getFile(Output);
  return Text ? std::optional((*Text)->getBuffer().str()) : std::nullopt;
}

} // namespace padlint
