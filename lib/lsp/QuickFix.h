// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `padlint fix` for some records, as an edit of the workspace.

#ifndef PADLINT_LSP_QUICKFIX_H
#define PADLINT_LSP_QUICKFIX_H

#include "lsp/Document.h"
#include "llvm/Support/JSON.h"

namespace padlint {

struct QuickFix {
  /// The records' names as they are written.
  std::set<std::string> Subjects;
  /// Whether to apply the proven steps of its advice, and not only an order.
  bool Narrows = false;

  /// Such as "'job'" or "12 records".
  std::string describe() const {
    return Subjects.size() == 1 ? "'" + *Subjects.begin() + "'"
                                : countOf(Subjects.size(), "record");
  }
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
