-- Drives `padlint lsp` on the open file. Any error leaves the editor running,
-- and the caller then quits it with a failure.

local id = vim.lsp.start_client({ cmd = { "padlint", "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(0, id)

local function await(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "expected " .. count)
end

local function request(method, params)
  return vim.lsp.buf_request_sync(0, method, params, 60000)[id].result
end

await(1)
vim.fn.writefile({ "min-saving: 64" }, ".padlint.yaml")
await(0)
vim.fn.delete(".padlint.yaml")
await(1)

local params = vim.lsp.util.make_range_params(0, "utf-16")
params.context = { diagnostics = {} }
local action = request("textDocument/codeAction", params)[1]
vim.lsp.util.apply_workspace_edit(request("codeAction/resolve", action).edit, "utf-16")
await(0)
vim.cmd("wall | qall")
