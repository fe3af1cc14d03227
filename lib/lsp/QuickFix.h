// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `padlint fix` for one record, as an edit of the workspace.

#ifndef PADLINT_LSP_QUICKFIX_H
#define PADLINT_LSP_QUICKFIX_H

#include "lsp/Document.h"
#include "llvm/Support/JSON.h"

namespace padlint {

struct QuickFix {
  /// The record's name as it is written.
  std::string Subject;
  /// Whether to apply the proven steps of its advice, and not only an order.
  bool Narrows = false;
};

/// The WorkspaceEdit for a record of \p Origin, or the reason why it is
/// refused. With \p Versioned, the editor can tell if a document has changed
/// since.
Expected<llvm::json::Object> makeQuickFix(const QuickFix &Wanted,
                                          const Document &Origin,
                                          const Documents &Open,
                                          const AnalysisOptions &Analysis,
                                          bool Versioned);

} // namespace padlint

#endif // PADLINT_LSP_QUICKFIX_H
