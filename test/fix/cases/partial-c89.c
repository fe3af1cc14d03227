/* flags: -std=c89 -pedantic -Werror */
#include <stdio.h>

struct option { char a; const char *name; char b[2]; char c; }; /* proven */
struct option first = {1, "one"};

int main(void) {
  printf("%d %s %d %d\n", first.a, first.name, first.b[0], first.c);
  return 0;
}
