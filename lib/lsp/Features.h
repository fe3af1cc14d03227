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

// \p Text is the document's.
llvm::json::Array diagnosticsOf(const Document &Open, StringRef Text);
llvm::json::Object diagnosticOf(const Finding &F);
/// The layout of the record whose name or field is on \p Line, from 0; or null.
llvm::json::Value hoverAt(const Document &Open, unsigned Line);
llvm::json::Array inlayHintsOf(const Document &Open, StringRef Text,
                               unsigned FirstLine, unsigned LastLine);

/// The path of a `file:` URI.
std::optional<std::string> pathOfURI(StringRef URI);

} // namespace padlint

#endif // PADLINT_LSP_FEATURES_H
