// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Preamble.h"
#include "parse/Invocation.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace clang;

namespace padlint {

void Preamble::build(const Command &Compile, StringRef Text,
                     const Overlay &Buffers) {
  const auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Buffers);
  FileSystem Seen = Files;
  const auto Invocation =
      llvm::expectedToOptional(makeInvocation(Compile, Seen));
  if (!Invocation)
    return;
  dropUnknownProcessor(**Invocation);
  PreambleCallbacks Callbacks;
  Built = precompile(**Invocation, Text, Seen, Callbacks);
  Probes = Files->takeProbes();
  std::erase_if(Probes,
                [&](const Probe &Look) { return Look.Path == Compile.File; });
}

void Preamble::update(const Command &Compile, StringRef Text,
                      const Overlay &Buffers) {
  const StringRef Top = Text.take_front(preambleOf(Text).Size);
  // Clang's own test goes by times and sizes, which an unsaved header can keep.
  SourceFiles Files(Buffers);
  if (Covered == Top && llvm::all_of(Probes, [&](const Probe &Look) {
        return Files.confirms(Look);
      }))
    return;
  *this = {};
  Covered = Top.str();
  if (Compile.LacksSDK || Top.empty())
    return;
  // This is the one parse that the server runs in its own process.
  llvm::CrashRecoveryContext::Enable();
  if (!llvm::CrashRecoveryContext().RunSafely(
          [&] { build(Compile, Text, Buffers); }))
    Built.reset();
  llvm::CrashRecoveryContext::Disable();
}

void Preamble::attach(CompilerInvocation &Invocation, FileSystem &Files,
                      StringRef Text) const {
  // The invocation owns the buffer.
  if (Built)
    Built->AddImplicitPreamble(
        Invocation, Files,
        llvm::MemoryBuffer::getMemBufferCopy(Text).release());
}

} // namespace padlint
