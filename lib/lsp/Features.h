// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A document's results, in the terms of the Language Server Protocol.

#ifndef PADLINT_LSP_FEATURES_H
#define PADLINT_LSP_FEATURES_H

#include "lsp/Document.h"
#include "model/Text.h"
#include "llvm/Support/JSON.h"

namespace padlint {

llvm::json::Object toJSON(TextPosition Begin, TextPosition End);

llvm::json::Array diagnosticsOf(const Document &Open);
llvm::json::Object diagnosticOf(const Finding &F, StringRef Text,
                                PositionFinder &Positions);
/// The layouts of the record that the word at \p Place is about, or else of the
/// one whose name or field is on that line.
std::vector<const Entry *> layoutsAt(const Document &Open, TextPosition Place);
/// Null without \p Layouts.
llvm::json::Value hoverOf(const Document &Open, ArrayRef<const Entry *> Layouts,
                          bool InMarkdown);
llvm::json::Array inlayHintsOf(const Document &Open, unsigned FirstLine,
                               unsigned LastLine);

/// The path of a `file:` URI.
std::optional<std::string> pathOfURI(StringRef URI);

} // namespace padlint

#endif // PADLINT_LSP_FEATURES_H
