// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Server.h"
#include "lsp/CodeActions.h"
#include "lsp/Features.h"
#include "lsp/Transport.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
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
  void open(const Value &Params);
  Value hover(Document &Open, const Value &Params);
  Value answer(StringRef Method, Document &Open, const Value &Params);
  void execute(const Value &Id, const Value &Params);
  void resolve(const Value &Id, const Value &Action);

  Transport &Client;
  const ServerOptions &Options;
  enum : uint8_t { Starting, Running, ShutDown } State = Starting;
  bool Exited = false;
  Capabilities Understood;
  uint64_t EditCount = 0;
  std::deque<Value> Queue;
  Documents Files;
  CodeActions Actions{Files, Understood, Options.Analysis};
  std::string LastWarning;
};
} // namespace

static TextPosition positionAt(const Value &Root,
                               std::initializer_list<StringRef> Keys) {
  auto Number = [&](StringRef Key) -> unsigned {
    return std::clamp<int64_t>(
        at(at(Root, Keys), {Key}).getAsInteger().value_or(0), 0, INT32_MAX);
  };
  return {Number("line"), Number("character")};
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
  Understood = readCapabilities(Params);
  return Object{
      {"serverInfo", Object{{"name", "padlint"}}},
      {"capabilities",
       Object{{"positionEncoding", "utf-16"},
              {"textDocumentSync",
               Object{{"openClose", true}, {"change", 1}, {"save", true}}},
              {"hoverProvider", true},
              {"inlayHintProvider", true},
              {"executeCommandProvider",
               Object{{"commands", Array{ApplyCommand}}}},
              {"codeActionProvider",
               Understood.ActionLiterals || Understood.ResolvesEdits
                   ? Value(Object{{"codeActionKinds", Array{"quickfix"}},
                                  {"resolveProvider", true}})
                   : true}}}};
}

Document *Server::documentOf(const Value &Params) {
  const auto Found = Files.find(
      at(Params, {"textDocument", "uri"}).getAsString().value_or("").str());
  return Found == Files.end() ? nullptr : &Found->second;
}

/// A buffer that has no file, as a Git revision has none, stands in the working
/// folder under a name of its own.
static std::string pathForBuffer(const std::string &URI, const Value &Params) {
  const StringRef Extension =
      llvm::StringSwitch<StringRef>(
          at(Params, {"textDocument", "languageId"}).getAsString().value_or(""))
          .Case("c", "c")
          .Case("cpp", "cpp")
          .Case("objective-c", "m")
          .Case("objective-cpp", "mm")
          .Default("h");
  SmallString<128> Folder;
  std::ignore = llvm::sys::fs::current_path(Folder);
  return absoluteFrom(
      formatv("buffer-{0:x-}.{1}", stableHash(URI), Extension).str(), Folder);
}

void Server::open(const Value &Params) {
  const std::string URI =
      at(Params, {"textDocument", "uri"}).getAsString().value_or("").str();
  const std::string Path = pathOfURI(URI).value_or(pathForBuffer(URI, Params));
  if (!llvm::sys::fs::is_directory(Path))
    setText(
        Files.try_emplace(URI, URI, realPath(Path, "/"), Options).first->second,
        at(Params, {"textDocument", "text"}).getAsString().value_or(""),
        Params);
}

void Server::setText(Document &Open, StringRef Text, const Value &Params) {
  Open.Version = at(Params, {"textDocument", "version"})
                     .getAsInteger()
                     .value_or(Open.Version);
  Open.Text = Text.str();
  Open.LastEdit = ++EditCount;
  Open.IsDirty = true;
  for (Document &Other : llvm::make_second_range(Files))
    Other.IsDirty |= isHeader(Open.Path);
}

void Server::analyse(Document &Open) {
  if (Error Failure = Open.analyse(buffersFor(Files, Open)))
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
                  {"diagnostics", diagnosticsOf(Open)}});
}

Value Server::hover(Document &Open, const Value &Params) {
  const std::vector<const Entry *> Layouts =
      layoutsAt(Open, positionAt(Params, {"position"}));
  if (llvm::any_of(Layouts, [&](const Entry *E) {
        return E->Where.File == Open.name();
      }))
    Open.advise(buffersFor(Files, Open));
  return hoverOf(Open, Layouts, Understood.Markdown);
}

Value Server::answer(StringRef Method, Document &Open, const Value &Params) {
  if (Open.IsDirty)
    analyse(Open);
  if (Method == "textDocument/hover")
    return hover(Open, Params);
  const unsigned FirstLine = positionAt(Params, {"range", "start"}).Line;
  const unsigned LastLine = positionAt(Params, {"range", "end"}).Line;
  if (Method == "textDocument/inlayHint")
    return inlayHintsOf(Open, FirstLine, LastLine);
  const Array *Kinds = at(Params, {"context", "only"}).getAsArray();
  return Kinds && !llvm::is_contained(*Kinds, "quickfix")
             ? Array()
             : Actions.list(Open, FirstLine, LastLine);
}

void Server::resolve(const Value &Id, const Value &Action) {
  const Value &Data = at(Action, {"data"});
  const Document *Open = documentOf(Data);
  if (at(Data, {"records"}) == nullptr) {
    reply(Id, Action);
  } else if (!Open || at(Data, {"textDocument", "version"}) != Open->Version) {
    fail(Id, ContentModified, "the document has changed");
  } else if (Expected<Object> Change = Actions.resolve(*Open, Data)) {
    Object Resolved = *Action.getAsObject();
    Resolved["edit"] = std::move(*Change);
    reply(Id, std::move(Resolved));
  } else {
    fail(Id, RequestFailed, toString(Change.takeError()));
  }
}

void Server::execute(const Value &Id, const Value &Params) {
  if (at(Params, {"command"}) != ApplyCommand) {
    fail(Id, InvalidParams, "unknown command");
    return;
  }
  if (const Array *Arguments = at(Params, {"arguments"}).getAsArray();
      Arguments && !Arguments->empty())
    Client.send(Object{{"id", ++EditCount},
                       {"method", "workspace/applyEdit"},
                       {"params", Object{{"edit", Arguments->front()}}}});
  reply(Id, nullptr);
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
  } else if (Method == "workspace/executeCommand") {
    execute(Id, Params);
  } else if (!llvm::is_contained({"textDocument/hover",
                                  "textDocument/inlayHint",
                                  "textDocument/codeAction"},
                                 Method)) {
    fail(Id, MethodNotFound, ("unknown method " + Method).str());
  } else if (Document *Open = documentOf(Params); !Open) {
    fail(Id, InvalidParams, "the document is not open");
  } else {
    reply(Id, answer(Method, *Open, Params));
  }
}

void Server::handleNotification(StringRef Method, const Value &Params) {
  Exited = Method == "exit";
  if (State != Running)
    return;
  Document *Open = documentOf(Params);
  if (Method == "textDocument/didOpen") {
    open(Params);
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
    setText(*Open, "", Params);
    Files.erase(std::string(Open->URI));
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
