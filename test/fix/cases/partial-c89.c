/* flags: -std=c89 -pedantic -Wall -Werror */
#include <stdio.h>

struct option { char a; const char *name; char b[2][1]; char c; }; /* proven */
struct option first = {1, "one"};

int main(void) {
  printf("%d %s %d %d\n", first.a, first.name, first.b[0][0], first.c);
  return 0;
}
