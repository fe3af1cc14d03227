// Initializers that can be mended, and some that cannot.
#include <stdio.h>

struct row { const char *name; int flags; const char *since; int count; void *more; }; // proven
#define ROW(name, flags, since, count) name, flags, since, count
struct row rows[] = {{ROW("key", 4, "1.0", 2)}, {ROW("end", 1, "2.2", 3), .more = 0}};

struct printed { char a; long l; char b; }; // refused: shared-initializer
#define THREE 1, 2L, 3
struct printed by_macro = {THREE};

struct arrayed { char a; long l; char b; }; // refused: shared-initializer
#define ALL {1, 2, 3}
struct arrayed as_record = ALL;
int as_array[] = ALL;

struct joined { char a; long l; char b; long m; }; // proven; l b a m
#define TWO 2, 3
struct joined pair = {1, TWO, 4};

struct elided { char a; long l; char b; }; // refused: macro-stands-for-values
struct elided flat[] = {1, TWO};

struct branched { char a; long l; char b; }; // refused: if-among-values
struct branched chosen = {1,
#if 1
                          2,
#endif
                          3};

struct counted { char a; long l; char b; }; // refused: evaluation-order
struct counted numbers = {__COUNTER__, __COUNTER__, __COUNTER__};

struct effects { char a; long l; char b; }; // refused: evaluation-order
static int next(void) { static int n; return ++n; }

int main(void) {
  struct effects e = {next(), next(), next()};
  printf("%d %ld %d\n", THREE);
  printf("%s %d %s %d %d %ld %d\n", rows[1].name, rows[1].flags, rows[1].since,
         rows[1].count, pair.b, pair.m, e.b);
}
