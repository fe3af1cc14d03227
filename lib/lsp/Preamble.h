// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The includes at the top of an open file, parsed once for many edits.

#ifndef PADLINT_LSP_PREAMBLE_H
#define PADLINT_LSP_PREAMBLE_H

#include "parse/ParseOptions.h"
#include "project/SourceFiles.h"

namespace clang {
class PrecompiledPreamble;
} // namespace clang

namespace padlint {

class Preamble {
public:
  /// Makes sure that the preamble fits \p Text, the main file of \p Compile,
  /// and the headers as they are in \p Buffers and on disk.
  void update(const Command &Compile, StringRef Text, const Overlay &Buffers);
  /// For ParseOptions::Adjust. Does nothing if the headers have errors, since
  /// only a full parse tells which records they break.
  void attach(clang::CompilerInvocation &Invocation, FileSystem &Files,
              StringRef Text) const;

private:
  void build(const Command &Compile, StringRef Text, const Overlay &Buffers);

  std::shared_ptr<const clang::PrecompiledPreamble> Built;
  std::optional<std::string> Covered;
  std::vector<Probe> Probes;
};

} // namespace padlint

#endif // PADLINT_LSP_PREAMBLE_H
