// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"use strict";

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("padlint");
  const server = { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] };
  const documentSelector = ["c", "cpp", "objective-c", "objective-cpp"].map(
    (language) => ({ scheme: "file", language }),
  );
  client = new LanguageClient("padlint", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
