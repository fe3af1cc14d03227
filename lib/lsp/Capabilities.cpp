// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Capabilities.h"

namespace padlint {

using llvm::json::Value;

const Value &at(const Value &Root, std::initializer_list<StringRef> Keys) {
  static const Value Null(nullptr);
  const Value *Found = &Root;
  for (const StringRef Key : Keys)
    Found = Found && Found->getAsObject() ? Found->getAsObject()->get(Key)
                                          : nullptr;
  return Found ? *Found : Null;
}

static bool lists(const Value &Names, StringRef Name) {
  return Names.getAsArray() && llvm::is_contained(*Names.getAsArray(), Name);
}

Capabilities readCapabilities(const Value &Params) {
  const Value &Client = at(Params, {"capabilities"});
  const Value &Actions = at(Client, {"textDocument", "codeAction"});
  return {
      .Markdown = lists(at(Client, {"textDocument", "hover", "contentFormat"}),
                        "markdown"),
      .ActionLiterals = at(Actions, {"codeActionLiteralSupport"}) != nullptr,
      .DisabledActions = at(Actions, {"disabledSupport"}) == true,
      .ResolvesEdits =
          lists(at(Actions, {"resolveSupport", "properties"}), "edit"),
      .VersionedEdits = at(Client, {"workspace", "workspaceEdit",
                                    "documentChanges"}) == true};
}

} // namespace padlint
