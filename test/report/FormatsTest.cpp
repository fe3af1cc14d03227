// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Formats.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

TEST(Formats, UsersTextStaysText) {
  const Sandbox Box;
  Box.write(
      "a,b%|<b>.cpp",
      "template <class T> struct C { char a; T t; char b; };\nC<long *> c;");
  EXPECT_THAT(Box.run("padlint --format=github *.cpp").Out,
              HasSubstr("::warning file=a%2Cb%25|<b>.cpp,line=1"));
  EXPECT_THAT(Box.run("padlint --format=markdown *.cpp").Out,
              HasSubstr("| `a,b%\\|<b>.cpp:1` |"));
  EXPECT_THAT(Box.run("padlint --format=html *.cpp").Out,
              testing::AllOf(HasSubstr("\\u003cb>"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(Box.run("padlint --format=sarif *.cpp").Out,
              HasSubstr("a%2Cb%25%7C%3Cb%3E.cpp"));
}

TEST(Formats, WordsFollowTheTargetsByteOrder) {
  const Sandbox Box;
  Box.write("a.c", "struct S { char a; int b; };");
  EXPECT_THAT(Box.output("padlint show --words --target=x86_64-linux-gnu a.c"),
              HasSubstr("BBBBBBBB......AA"));
  EXPECT_THAT(Box.output("padlint show --words --target=s390x-linux-gnu a.c"),
              HasSubstr("AA......BBBBBBBB"));
}

TEST(SARIF, FollowsTheSchema) {
  const Sandbox Box;
  if (Box.run("[ -f \"$BUILD/sarif-schema.json\" ] && /usr/bin/python3 -c "
              "'import jsonschema'")
          .Code)
    GTEST_SKIP()
        << "needs the schema and the validator that ./dev test sets up";
  Box.write("a.c", "/* \xC3\xA9\xF0\x9F\x99\x82 */ " + std::string(Wasteful) +
                       "struct sample s = {1, 2, 3};\n");
  EXPECT_EQ(Box.run("padlint --format=sarif -o out.sarif a.c absent.c").Code,
            2);
  const std::string Log = Box.read("out.sarif");
  EXPECT_THAT(Log, testing::ContainsRegex("\"startColumn\": ?18"));
  EXPECT_THAT(Log, HasSubstr("artifactChanges"));

  const StringRef Validate = "/usr/bin/python3 -m jsonschema -i out.sarif "
                             "\"$BUILD/sarif-schema.json\"";
  Box.output(Validate);
  EXPECT_NE(
      Box.run("sed -i s/startLine/firstLine/ out.sarif && " + Validate).Code,
      0);
}

TEST(HTML, RanksSearchesAndObeysTheKeyboard) {
  const Sandbox Box;
  if (!Box.has("chromium"))
    GTEST_SKIP() << "needs Chromium";
  Box.write("a.c", std::string(Wasteful) +
                       "struct big { char a; long b; char c; long "
                       "d; char e; };\nstruct tight { int i; };");
  Box.output("padlint show --format=html -o page.html a.c");
  Box.write("page.html", Box.read("page.html") + R"(<script>
const seen = [];
const note = () => seen.push(document.querySelector("h2").textContent);
note();
document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown", bubbles: true}));
note();
document.querySelector("#size button").click();
document.querySelector("#size button").click();
note();
Object.assign(document.getElementById("search"), {value: "SAMP"}).dispatchEvent(new Event("input"));
note();
document.title = seen.join() + " maps=" + document.querySelectorAll("[role=img]").length;
</script>)");
  // Chromium's sandbox refuses to run as root.
  EXPECT_THAT(
      Box.output("chromium --headless --disable-gpu "
                 "--disable-background-networking --user-data-dir=profile "
                 "$([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom "
                 "\"file://$PWD/page.html\""),
      HasSubstr("<title>struct big,struct sample,struct tight,struct sample "
                "maps=2</title>"));
}

} // namespace padlint
