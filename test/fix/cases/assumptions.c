// Uses that are not on the list, and of which nothing more is known.
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct unseen { char a; long l; char b; }; // unproven: unknown-function
void draw(struct unseen);
void f1(struct unseen s) { draw(s); }

struct pointee { char a; long l; char b; }; // unproven: reached-from
struct request { struct pointee *p; };
void submit(struct request *);
void f2(struct request *r) { submit(r); }

struct kept { char a; long l; char b; }; // unproven: passed-untyped
void *slot;
void keep(void *p) { slot = p; }
void f3(struct kept *s) { keep(s); }

struct number { char a; long l; char b; }; // unproven: address-escapes
uintptr_t f4(struct number *s) { return (uintptr_t)s; }

struct emitted { char a; long l; char b; }; // unproven: indirect-call
void f5(struct emitted *s, void (*emit)(void *)) { emit(s); }

struct overlaid { char a; long l; char b; }; // unproven: cast-from-untyped
long f6(char *buffer) { return ((struct overlaid *)buffer)->l; }

struct guessed { char a; long l; char b; }; // unproven: allocated-without-size
struct guessed *f7(void) { return malloc(24); }

struct decoded { char a; long l; char b; }; // unproven: not-whole-objects
void f8(struct decoded *s, const char *bytes) { memcpy(s, bytes, sizeof *s); }

struct compared { char a; long l; char b; }; // unproven: not-whole-objects
int f9(struct compared *s, struct compared *t) { return !memcmp(s, t, sizeof *s); }

struct measured { char a; long l; char b; }; // unproven: size-used
size_t f10(void) { return 4096 / sizeof(struct measured); }

struct tabled { char a; long l; char b; }; // unproven: offset-used
const size_t offsets[] = {offsetof(struct tabled, l)};

struct overrun { char a; long l; char b; }; // unproven: field-escapes
static void fill(long *p, int n) { while (n--) p[n] = 0; }
void f11(struct overrun *s) { fill(&s->l, 2); }

struct summed { char a; long l; char b; }; // unproven: read-as-bytes
int f12(struct summed *s, int i) { return ((unsigned char *)s)[i]; }

struct variadic { char a; long l; char b; }; // unproven: passed-untyped
static void all(int n, ...) {}
void f13(struct variadic *s) { all(1, s); }

struct placed { char a; long l; char b; }; // unproven: unknown-construct
__attribute__((used)) static struct placed for_the_linker;

struct header { int length; };
struct message { struct header h; long l; char a; long m; char b; }; // unproven: starts-with
void transmit(struct header *);
void f14(struct message *m) { transmit(&m->h); }

struct part { char a; long l; char b; }; // unproven: inside
struct whole { long n; struct part p; };
void *f15(struct whole *w) { return w; }

struct either { char a; long l; char b; }; // unproven: union-with
union value { struct either e; double d; };

struct bits { unsigned in : 9; void *p; unsigned out : 9; }; // unproven: joins-bit-fields

struct dumped { char a; long l; char b; }; // unproven: read-as-bytes
int f16(struct dumped *s) {
  int sum = 0;
  for (int i = 0; i < 16; i++)
    sum += ((unsigned char *)s)[i];
  return sum;
}

struct link { struct link *next; };
struct file { int kind; struct link link; int mode; }; // refused: read-as
struct folder { int kind; struct link link; int mode; long size; int count; }; // refused: read-as
int f17(struct link *l) { return ((struct file *)((char *)l - offsetof(struct file, link)))->mode; }

typedef float lanes __attribute__((vector_size(16)));
lanes load(const float *);
struct body { char a; long l; char b; long m; float at[4]; }; // unproven: field-escapes
lanes f18(struct body *b) { return load(b->at); }

struct hooked { char a; long l; char b; }; // unproven: unknown-function
__attribute__((weak)) void hook(void *p) {}
void f19(struct hooked *s) { hook(s); }
