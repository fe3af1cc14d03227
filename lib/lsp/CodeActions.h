// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Offers quick fixes in the forms that the editor understands.

#ifndef PADLINT_LSP_CODEACTIONS_H
#define PADLINT_LSP_CODEACTIONS_H

#include "lsp/Capabilities.h"
#include "lsp/QuickFix.h"

namespace padlint {

/// The command that applies an action, for an editor that knows only commands.
/// Its one argument is the edit.
inline constexpr StringRef ApplyCommand = "padlint.apply";

class CodeActions {
public:
  CodeActions(const Documents &Open, const Capabilities &Client,
              const AnalysisOptions &Analysis)
      : Open(Open), Client(Client), Analysis(Analysis) {}

  /// For the records that \p Origin defines on these lines, from 0.
  llvm::json::Array list(Document &Origin, unsigned FirstLine,
                         unsigned LastLine) const;
  /// The edit of an action that was listed with \p Data in place of one.
  Expected<llvm::json::Object> resolve(const Document &Origin,
                                       const llvm::json::Value &Data) const;

private:
  void offerOrders(Document &Origin, ArrayRef<const Finding *> Findings,
                   llvm::json::Array &Into) const;
  std::optional<llvm::json::Object> offer(const QuickFix &Fix,
                                          const Document &Origin,
                                          const Twine &Title,
                                          bool MayWait) const;

  const Documents &Open;
  const Capabilities &Client;
  const AnalysisOptions &Analysis;
};

} // namespace padlint

#endif // PADLINT_LSP_CODEACTIONS_H
