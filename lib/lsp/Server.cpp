// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Server.h"
#include "lsp/Features.h"
#include "lsp/QuickFix.h"
#include "lsp/Transport.h"
#include "toolchain/FileTypes.h"
#include <deque>

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

namespace {
enum ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// The server has one thread. It reads all that has come before it works, which
/// is how it sees cancellations and skips versions that are already stale.
class Server {
public:
  Server(Transport &Client, const ServerOptions &Options)
      : Client(Client), Options(Options) {}
  bool run();

private:
  void receive(int Milliseconds);
  void handle(const Value &Message);
  void handleRequest(const Value &Id, StringRef Method, const Value &Params);
  void handleNotification(StringRef Method, const Value &Params);
  void reply(const Value &Id, Value Result) {
    Client.send(Object{{"id", Id}, {"result", std::move(Result)}});
  }
  void fail(const Value &Id, int Code, StringRef Message);
  void notify(StringRef Method, Object Params) {
    Client.send(Object{{"method", Method}, {"params", std::move(Params)}});
  }
  void warn(const std::string &Message);

  Value initialize(const Value &Params);
  void setText(Document &Open, StringRef Text, const Value &Params);
  Document *documentOf(const Value &Params);
  void analyse(Document &Open);
  Value codeActions(const Document &Open, const Value &Params);
  void resolve(const Value &Id, const Value &Action);

  Transport &Client;
  const ServerOptions &Options;
  enum : uint8_t { Starting, Running, ShutDown } State = Starting;
  bool Exited = false;
  bool ResolvesEdits = false;
  bool TakesVersions = false;
  std::deque<Value> Queue;
  Documents Files;
  Overlay Buffers;
  std::string LastWarning;
};
} // namespace

/// The value at \p Keys under \p Root, or null.
static const Value &at(const Value &Root,
                       std::initializer_list<StringRef> Keys) {
  static const Value Null(nullptr);
  const Value *Found = &Root;
  for (const StringRef Key : Keys)
    Found = Found && Found->getAsObject() ? Found->getAsObject()->get(Key)
                                          : nullptr;
  return Found ? *Found : Null;
}

static unsigned lineAt(const Value &Root,
                       std::initializer_list<StringRef> Keys) {
  return std::clamp<int64_t>(
      at(at(Root, Keys), {"line"}).getAsInteger().value_or(0), 0, INT32_MAX);
}

void Server::fail(const Value &Id, int Code, StringRef Message) {
  Client.send(
      Object{{"id", Id},
             {"error", Object{{"code", Code}, {"message", asUTF8(Message)}}}});
}

void Server::warn(const std::string &Message) {
  if (std::exchange(LastWarning, Message) != Message)
    notify("window/showMessage",
           Object{{"type", 2}, {"message", asUTF8("padlint: " + Message)}});
}

void Server::receive(int Milliseconds) {
  for (const std::string &Body : Client.receive(Milliseconds)) {
    Expected<Value> Message = parseUserJSON(Body);
    if (!Message) {
      fail(nullptr, ParseError, toString(Message.takeError()));
    } else if (at(*Message, {"method"}) != "$/cancelRequest") {
      Queue.push_back(std::move(*Message));
    } else if (const Value &Id = at(*Message, {"params", "id"});
               Id != nullptr && std::erase_if(Queue, [&](const Value &Waiting) {
                 return at(Waiting, {"id"}) == Id;
               })) {
      fail(Id, RequestCancelled, "cancelled");
    }
  }
}

Value Server::initialize(const Value &Params) {
  State = Running;
  const Array *Lazy = at(Params, {"capabilities", "textDocument", "codeAction",
                                  "resolveSupport", "properties"})
                          .getAsArray();
  ResolvesEdits = Lazy && llvm::is_contained(*Lazy, "edit");
  TakesVersions = at(Params, {"capabilities", "workspace", "workspaceEdit",
                              "documentChanges"}) == true;
  return Object{
      {"serverInfo", Object{{"name", "padlint"}}},
      {"capabilities",
       Object{
           {"positionEncoding", "utf-16"},
           {"textDocumentSync",
            Object{{"openClose", true}, {"change", 1}, {"save", true}}},
           {"hoverProvider", true},
           {"inlayHintProvider", true},
           {"codeActionProvider", Object{{"codeActionKinds", Array{"quickfix"}},
                                         {"resolveProvider", true}}}}}};
}

Document *Server::documentOf(const Value &Params) {
  const std::optional<std::string> Path =
      pathOfURI(at(Params, {"textDocument", "uri"}).getAsString().value_or(""));
  const auto Found = Path ? Files.find(realPath(*Path, "/")) : Files.end();
  return Found == Files.end() ? nullptr : &Found->second;
}

void Server::setText(Document &Open, StringRef Text, const Value &Params) {
  Open.Version = at(Params, {"textDocument", "version"})
                     .getAsInteger()
                     .value_or(Open.Version);
  Buffers[Open.Path] = Text.str();
  Open.IsDirty = true;
  for (Document &Other : llvm::make_second_range(Files))
    Other.IsDirty |= isHeader(Open.Path);
}

void Server::analyse(Document &Open) {
  if (Error Failure = Open.analyse(Buffers))
    warn(toString(std::move(Failure)));
  receive(0);
  const bool IsStale = llvm::any_of(Queue, [&](const Value &Waiting) {
    return at(Waiting, {"method"}) == "textDocument/didChange" &&
           documentOf(at(Waiting, {"params"})) == &Open;
  });
  if (!IsStale)
    notify("textDocument/publishDiagnostics",
           Object{{"uri", Open.URI},
                  {"version", Open.Version},
                  {"diagnostics", diagnosticsOf(Open, Buffers[Open.Path])}});
}

Value Server::codeActions(const Document &Open, const Value &Params) {
  Array Actions;
  if (const Array *Kinds = at(Params, {"context", "only"}).getAsArray();
      Kinds && !llvm::is_contained(*Kinds, "quickfix"))
    return Actions;
  for (const Finding &F : Open.report().Findings) {
    if (F.Broken != Rule::Padding || F.Where.File != Open.name() ||
        F.Where.Line <= lineAt(Params, {"range", "start"}) ||
        F.Where.Line > lineAt(Params, {"range", "end"}) + 1)
      continue;
    Object Action{
        {"title", asUTF8("Reorder the fields of '" + F.Subject + "'")},
        {"kind", "quickfix"},
        {"diagnostics", Array{diagnosticOf(F)}}};
    // Editors ask for actions whenever the cursor moves, and a fix parses the
    // whole project.
    if (ResolvesEdits && F.Fixable) {
      Action["data"] =
          Object{{"textDocument",
                  Object{{"uri", Open.URI}, {"version", Open.Version}}},
                 {"record", asUTF8(F.Subject)}};
    } else if (Expected<Object> Change =
                   makeQuickFix(Open, F.Subject, Files, Buffers,
                                Options.Analysis, TakesVersions)) {
      Action["edit"] = std::move(*Change);
    } else {
      const std::string Reason = asUTF8(toString(Change.takeError()));
      Action["title"] = asUTF8("Cannot reorder '" + F.Subject + "': ") + Reason;
      Action["disabled"] = Object{{"reason", Reason}};
    }
    Actions.push_back(std::move(Action));
  }
  return Actions;
}

void Server::resolve(const Value &Id, const Value &Action) {
  const Value &Data = at(Action, {"data"});
  const std::optional<StringRef> Subject = at(Data, {"record"}).getAsString();
  const Document *Open = documentOf(Data);
  if (!Subject) {
    reply(Id, Action);
  } else if (!Open || at(Data, {"textDocument", "version"}) != Open->Version) {
    fail(Id, ContentModified, "the document has changed");
  } else if (Expected<Object> Change =
                 makeQuickFix(*Open, *Subject, Files, Buffers, Options.Analysis,
                              TakesVersions)) {
    Object Resolved = *Action.getAsObject();
    Resolved["edit"] = std::move(*Change);
    reply(Id, std::move(Resolved));
  } else {
    fail(Id, RequestFailed,
         formatv("cannot reorder '{0}': {1}", *Subject,
                 toString(Change.takeError()))
             .str());
  }
}

void Server::handleRequest(const Value &Id, StringRef Method,
                           const Value &Params) {
  if (State == ShutDown || (State == Running && Method == "initialize")) {
    fail(Id, InvalidRequest,
         State == ShutDown ? "the server is shut down"
                           : "the server is initialized");
  } else if (Method == "initialize") {
    reply(Id, initialize(Params));
  } else if (State == Starting) {
    fail(Id, ServerNotInitialized, "the server is not initialized");
  } else if (Method == "shutdown") {
    State = ShutDown;
    reply(Id, nullptr);
  } else if (Method == "codeAction/resolve") {
    resolve(Id, Params);
  } else if (!llvm::is_contained({"textDocument/hover",
                                  "textDocument/inlayHint",
                                  "textDocument/codeAction"},
                                 Method)) {
    fail(Id, MethodNotFound, ("unknown method " + Method).str());
  } else if (Document *Open = documentOf(Params); !Open) {
    fail(Id, InvalidParams, "the document is not open");
  } else {
    if (Open->IsDirty)
      analyse(*Open);
    if (Method == "textDocument/hover")
      reply(Id, hoverAt(*Open, lineAt(Params, {"position"})));
    else if (Method == "textDocument/inlayHint")
      reply(Id, inlayHintsOf(*Open, Buffers[Open->Path],
                             lineAt(Params, {"range", "start"}),
                             lineAt(Params, {"range", "end"})));
    else
      reply(Id, codeActions(*Open, Params));
  }
}

void Server::handleNotification(StringRef Method, const Value &Params) {
  Exited = Method == "exit";
  if (State != Running)
    return;
  Document *Open = documentOf(Params);
  if (Method == "textDocument/didOpen") {
    const StringRef URI =
        at(Params, {"textDocument", "uri"}).getAsString().value_or("");
    if (const std::optional<std::string> Path = pathOfURI(URI)) {
      const std::string Real = realPath(*Path, "/");
      setText(Files.try_emplace(Real, URI.str(), Real, Options).first->second,
              at(Params, {"textDocument", "text"}).getAsString().value_or(""),
              Params);
    }
  } else if (Method == "textDocument/didChange" && Open) {
    const Array *Changes = at(Params, {"contentChanges"}).getAsArray();
    const bool IsOutdated = at(Params, {"textDocument", "version"})
                                .getAsInteger()
                                .value_or(Open->Version) < Open->Version;
    if (Changes && !Changes->empty() && !IsOutdated)
      if (const std::optional<StringRef> Text =
              at(Changes->back(), {"text"}).getAsString())
        setText(*Open, *Text, Params);
  } else if (Method == "textDocument/didClose" && Open) {
    notify("textDocument/publishDiagnostics",
           Object{{"uri", Open->URI}, {"diagnostics", Array()}});
    const std::string Path = Open->Path;
    setText(*Open, "", Params);
    Buffers.erase(Path);
    Files.erase(Path);
  } else if (Method == "textDocument/didSave" ||
             Method == "workspace/didChangeWatchedFiles") {
    for (Document &Each : llvm::make_second_range(Files))
      Each.IsDirty = true;
  }
}

void Server::handle(const Value &Message) {
  const std::optional<StringRef> Method = at(Message, {"method"}).getAsString();
  const Value &Id = at(Message, {"id"});
  const Object *Keys = Message.getAsObject();
  if (Method && Id != nullptr)
    handleRequest(Id, *Method, at(Message, {"params"}));
  else if (Method)
    handleNotification(*Method, at(Message, {"params"}));
  else if (!Keys || (!Keys->get("result") && !Keys->get("error")))
    fail(Id, InvalidRequest, "expected an object with a method");
}

bool Server::run() {
  constexpr int MillisecondsBetweenReloads = 500;
  while (!Exited) {
    if (!Queue.empty()) {
      const Value Message = std::move(Queue.front());
      Queue.pop_front();
      handle(Message);
      receive(0);
    } else if (Client.isClosed()) {
      break;
    } else if (const auto Due =
                   llvm::find_if(Files,
                                 [](const auto &Each) {
                                   return Each.second.IsDirty ||
                                          Each.second.isConfigurationStale();
                                 });
               Due != Files.end() && State == Running) {
      analyse(Due->second);
    } else {
      receive(MillisecondsBetweenReloads);
    }
  }
  return State == ShutDown;
}

bool serve(int Input, raw_ostream &Output, const ServerOptions &Options) {
  Transport Client(Input, Output);
  return Server(Client, Options).run();
}

} // namespace padlint
