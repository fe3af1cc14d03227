// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `padlint fix` for one record, as an edit of the workspace.

#ifndef PADLINT_LSP_QUICKFIX_H
#define PADLINT_LSP_QUICKFIX_H

#include "lsp/Document.h"
#include "llvm/Support/JSON.h"

namespace padlint {

/// By real path.
using Documents = std::map<std::string, Document>;

/// The WorkspaceEdit that reorders \p Subject, a record of \p Origin, or the
/// reason why it is refused. With \p Versioned, the editor can tell if a
/// document has changed since.
Expected<llvm::json::Object>
makeQuickFix(const Document &Origin, StringRef Subject, const Documents &Open,
             const Overlay &Buffers, AnalysisOptions Analysis, bool Versioned);

} // namespace padlint

#endif // PADLINT_LSP_QUICKFIX_H
