// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the editor has said that it understands.

#ifndef PADLINT_LSP_CAPABILITIES_H
#define PADLINT_LSP_CAPABILITIES_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"

namespace padlint {

/// The value at \p Keys under \p Root, or null.
const llvm::json::Value &at(const llvm::json::Value &Root,
                            std::initializer_list<StringRef> Keys);

struct Capabilities {
  bool Markdown = false;
  /// Code actions as objects of their own, and not only as commands.
  bool ActionLiterals = false;
  bool DisabledActions = false;
  /// It asks for an action's edit only when the action is chosen.
  bool ResolvesEdits = false;
  /// Edits that name the version of their document.
  bool VersionedEdits = false;
};

/// \p Params are those of `initialize`.
Capabilities readCapabilities(const llvm::json::Value &Params);

} // namespace padlint

#endif // PADLINT_LSP_CAPABILITIES_H
