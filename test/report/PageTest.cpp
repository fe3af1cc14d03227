// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

TEST(HTML, ServesAReaderInARealBrowser) {
  const Sandbox Box;
  if (!Box.has("chromedriver") ||
      Box.run("/usr/bin/python3 -c 'import selenium'").Code)
    GTEST_SKIP() << "needs Chromium's driver and Selenium";
  Box.write("net/sock.h", R"(struct sock { char a; long l; char b; };
struct socket_address { char bytes[128]; };
)");
  Box.write("a.c", R"(#include "net/sock.h"
struct sock sockets[1000000];
struct inner { int x, y; };
struct holder { char a; struct inner in; char b; };
struct left { char a; long l; char b; }; struct right { char c; long m; char d; };
struct wire { char a; long l; char b; }; // padlint: keep
union either { int i; float f; char bytes[4]; };
struct odd { int bit : 3; int mark[0]; char page[4096]; int end; };
struct a_very_long_name_for_a_record_in_a_project { struct inner and_a_long_name_for_its_field; };
enum colour { RED, GREEN };
struct pixel { enum colour front, back; } pixel;
struct twice { union { int i; char c; }; union { long l; char d; }; struct { int u; } one; struct { int v; } two; };
int contrasts(void) { return pixel.front != pixel.back; }
)");
  Box.write("broken.c", "#error nope");
  Box.write("view.m", "#import <UIKit/UIKit.h>\n@interface View : UIView { int "
                      "_count; } @end\n@implementation View @end\n");
  Box.writeDatabase({"clang --target=arm64-apple-ios -ffreestanding a.c",
                     "clang --target=arm64-apple-ios -ffreestanding broken.c",
                     "clang --target=arm64-apple-ios view.m"});
  Box.write(".padlint.yaml", "budgets: {inner: {max-size: 4}}");
  Box.output("padlint advise --count=pixel=2000000 --count=either=1000000 "
             "--count=left=10 --count=odd=1 "
             "--allow-errors -o page.html --format=html");
  const Outcome Used =
      Box.run("/usr/bin/python3 \"$SOURCE/test/report/page_test.py\"");
  EXPECT_EQ(Used.Code, 0) << Used.Err;
}

} // namespace padlint
