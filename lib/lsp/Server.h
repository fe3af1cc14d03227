// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The language server.

#ifndef PADLINT_LSP_SERVER_H
#define PADLINT_LSP_SERVER_H

#include "lsp/Document.h"

namespace padlint {

/// Serves until `exit` or the end of \p Input. Returns whether the client asked
/// for a shutdown first.
bool serve(int Input, raw_ostream &Output, const ServerOptions &Options);

} // namespace padlint

#endif // PADLINT_LSP_SERVER_H
