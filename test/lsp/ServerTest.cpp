// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Transport.h"
#include "model/Text.h"
#include "support/Sandbox.h"

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

namespace {
/// Writes a whole conversation ahead, and reads the answers after.
class Server : public testing::Test {
protected:
  Server() {
    Box.write("s.h", Wasteful);
    Box.write(
        "a.c",
        "#include \"s.h\"\nstruct sample s = {1, 2, 3};\nint main(void) {}\n");
    Box.writeDatabase({"cc -c a.c"});
  }

  void sendRaw(const std::string &Body) {
    Input += formatv("Content-Length: {0}\r\n\r\n{1}", Body.size(), Body);
  }
  void send(StringRef Method, Object Params, Value Id = nullptr) {
    Object Message{
        {"jsonrpc", "2.0"}, {"method", Method}, {"params", std::move(Params)}};
    if (Id != nullptr)
      Message["id"] = std::move(Id);
    sendRaw(formatv("{0}", Value(std::move(Message))));
  }
  Object document(StringRef File, int Version = 1) const {
    return Object{{"uri", fileURI(Box.path(File))}, {"version", Version}};
  }
  void open(StringRef File, StringRef Text) {
    send("initialize",
         Object{{"capabilities", cantFail(llvm::json::parse(Client))}},
         "start");
    Object Opened = document(File);
    Opened["text"] = Text.str();
    send("textDocument/didOpen", Object{{"textDocument", std::move(Opened)}});
  }
  void ask(StringRef Method, StringRef File, int Line, int Id) {
    const Value Here = Object{{"line", Line}, {"character", 8}};
    send(("textDocument/" + Method).str(),
         Object{
             {"textDocument", document(File)},
             {"position", Here},
             {"range", Object{{"start", Here}, {"end", Object{{"line", 99}}}}}},
         Id);
  }
  std::vector<std::string> answers(int ExpectedCode = 1) {
    Box.write("../input", Input);
    const Outcome Result = Box.run("padlint lsp --stdio <../input");
    EXPECT_EQ(Result.Code, ExpectedCode) << Result.Err;
    MessageFramer Framer;
    Framer.append(Result.Out);
    std::vector<std::string> Bodies;
    while (std::optional<std::string> Body = Framer.next())
      Bodies.push_back(std::move(*Body));
    return Bodies;
  }

  Sandbox Box;
  std::string Input;
  StringRef Client = R"({"textDocument": {"codeAction":
      {"codeActionLiteralSupport": {}, "disabledSupport": true}}})";
};
} // namespace

TEST_F(Server, ReportsOnUnsavedTextInUTF16) {
  open("new file.c", "#include \"s.h\"\n/*\xF0\x9F\x99\x82*/ struct two { "
                     "struct sample s; char a; long l; char b; };");
  ask("hover", "new file.c", 1, 1);
  ask("inlayHint", "new file.c", 0, 2);
  const std::vector<std::string> All = answers();
  EXPECT_THAT(All,
              Contains(AllOf(HasSubstr("'two' is 48 bytes"),
                             HasSubstr(R"("start":{"character":14,"line":1})"),
                             Not(HasSubstr("'sample' is")))));
  EXPECT_THAT(All, Contains(AllOf(HasSubstr("\"id\":1"), HasSubstr("(hole)"),
                                  HasSubstr("bucket 48"))));
  EXPECT_THAT(
      All,
      Contains(AllOf(HasSubstr("\"id\":2"),
                     HasSubstr("48 bytes, bucket 48; + 7 bytes of padding"))));
}

TEST_F(Server, AQuickFixCarriesTheEditsOfOtherFiles) {
  open("s.h", Wasteful);
  ask("codeAction", "s.h", 0, 1);
  EXPECT_THAT(answers(), Contains(AllOf(HasSubstr("\"edit\""),
                                        HasSubstr("/a.c"), HasSubstr("/s.h"))));
}

TEST_F(Server, ALargeSelectionGetsOneAction) {
  std::string Text;
  for (const char Name : StringRef("pqrstu"))
    Text += formatv("struct {0} {{ char a; long l; char b; };\n", Name);
  open("a.c", Text);
  ask("codeAction", "a.c", 0, 1);
  EXPECT_THAT(
      answers(),
      Contains(AllOf(HasSubstr("Reorder the fields of 6 records"),
                     HasSubstr("\"edit\""), Not(HasSubstr("fields of 'p'")))));
}

TEST_F(Server, ARefusalGivesItsReason) {
  Box.write("a.c", "#include \"s.h\"\nint f(char *bytes) { return ((struct "
                   "sample *)bytes)->a; }");
  open("s.h", Wasteful);
  ask("codeAction", "s.h", 0, 1);
  EXPECT_THAT(
      answers(),
      Contains(HasSubstr(
          R"x("disabled":{"reason":"not proven: a pointer of unknown origin is cast to it (a.c:2)"})x")));
}

TEST_F(Server, APlainClientGetsCommandsAndPlainText) {
  Client = "{}";
  open("s.h", Wasteful);
  ask("codeAction", "s.h", 0, 1);
  ask("hover", "s.h", 0, 2);
  const std::vector<std::string> All = answers();
  EXPECT_THAT(All, Contains(AllOf(HasSubstr("\"id\":1"),
                                  HasSubstr(R"("command":"padlint.apply")"))));
  EXPECT_THAT(All,
              Contains(AllOf(HasSubstr("\"id\":2"), HasSubstr("plaintext"))));
}

TEST_F(Server, HoversOnUsesOfAType) {
  open("a.c", R"(#include "s.h"
typedef struct sample alias;
        alias v;
int n = sizeof v;
int f(void) { return
      v.value; })");
  for (const int Line : {2, 3, 5})
    ask("hover", "a.c", Line, Line);
  EXPECT_THAT(
      answers(),
      Contains(AllOf(HasSubstr("\"id\""), HasSubstr("size   24"))).Times(3));
}

TEST_F(Server, ShowsAdviceAndOffersItsProvenSteps) {
  const StringRef Code = R"(struct pair { int on; int off; };
static struct pair p;
int flip(int x) { p.on = !x; p.off = !p.on; return p.off; })";
  Box.write("a.c", Code);
  open("a.c", Code);
  ask("hover", "a.c", 0, 1);
  ask("codeAction", "a.c", 0, 2);
  const std::vector<std::string> All = answers();
  EXPECT_THAT(All, Contains(AllOf(HasSubstr("\"id\":1"),
                                  HasSubstr("only truth values"))));
  EXPECT_THAT(All,
              Contains(AllOf(HasSubstr("\"id\":2"), HasSubstr("\"edit\""))));
}

TEST_F(Server, AHeaderThatNeedsItsIncluderIsParsedThroughIt) {
  Box.write("a.c", "typedef long word;\n#include \"s.h\"");
  open("s.h", "struct s { char a; word w; char b; };");
  ask("hover", "s.h", 0, 1);
  EXPECT_THAT(answers(), Contains(HasSubstr("'s' is 24 bytes")));
}

TEST_F(Server, SkipsCancelledRequestsAndStaleVersions) {
  open("s.h", Wasteful);
  ask("hover", "s.h", 0, 1);
  ask("hover", "s.h", 0, 2);
  send("$/cancelRequest", Object{{"id", 2}});
  send("textDocument/didChange",
       Object{{"textDocument", document("s.h", 2)},
              {"contentChanges",
               Array{Object{{"text", "struct broken { nope"}}}}});
  ask("hover", "s.h", 0, 3);
  const std::vector<std::string> All = answers();
  EXPECT_THAT(All, Contains(AllOf(HasSubstr("\"id\":2"), HasSubstr("-32800"))));
  EXPECT_THAT(All, Not(Contains(HasSubstr("\"version\":1"))));
  EXPECT_THAT(All, Contains(HasSubstr("\"version\":2")));
}

TEST_F(Server, SurvivesBadMessagesAndShutsDown) {
  // A parse that crashes leaves its memory behind.
  ::setenv("LSAN_OPTIONS", "detect_leaks=0", /*replace=*/1);
  ask("hover", "s.h", 0, 1);
  Input += "noise\r\n\r\n";
  sendRaw("{not json");
  sendRaw("[]");
  open("s.h", "#pragma clang __debug crash\n");
  ask("hover", "s.h", 0, 2);
  send("unheard/of", {}, 3);
  send("shutdown", {}, 4);
  send("exit", {});
  const std::vector<std::string> All = answers(/*ExpectedCode=*/0);
  for (const char *Sign :
       {"-32002", "-32700", "-32600", "-32601", "crashed", "\"id\":4"})
    EXPECT_THAT(All, Contains(HasSubstr(Sign)));
}

TEST_F(Server, NeovimGoesFromDiagnosticToAppliedFix) {
  if (!Box.has("nvim"))
    GTEST_SKIP() << "needs Neovim";
  Box.output(
      "XDG_STATE_HOME=$PWD XDG_DATA_HOME=$PWD nvim --headless -n -u NONE -i "
      "NONE s.h -c \"luafile $SOURCE/test/lsp/neovim.lua\" -c cquit");
  EXPECT_EQ(Box.read("s.h"),
            "struct sample {\n  char a;\n  char b;\n  double value;\n};\n");
  EXPECT_THAT(Box.read("a.c"), HasSubstr("{1, 3, 2}"));
}

} // namespace padlint
