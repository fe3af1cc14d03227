// Uses that certainly depend on the layout.
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct written { char a; long l; char b; }; // refused: read-by-function step-loses-type step-passed
static void save(const void *p, size_t n) { fwrite(p, 1, n, stdout); }
void f1(struct written *s) { save(s, sizeof *s); }

struct loaded { char a; long l; char b; }; // refused: read-by-function
static void *load(void) { void *p = malloc(99); fread(p, 1, 99, stdin); return p; }
long f2(void) { return ((struct loaded *)load())->l; }

struct inner { char a; long l; char b; }; // refused: inside
struct outer { struct inner two[2]; };
void f3(struct outer *o) { fwrite(o, sizeof *o, 1, stdout); }

struct ordered { char a; long l; char b; }; // refused: ordered-by-bytes
int f4(struct ordered *s, struct ordered *t) { return memcmp(s, t, sizeof *s) < 0; }

struct cleared { char a; long l; char b; }; // refused: part-of-bytes
void f5(struct cleared *s) { memset(&s->l, 0, 9); }

struct assembled { char a; long l; char b; }; // refused: assembly
void f6(struct assembled *s) { __asm__("incq 8(%0)" : : "r"(s)); }

struct plugged { char a; long l; char b; }; // refused: loaded-code
long f7(void) { return ((struct plugged *)dlsym(0, "s"))->l; }

struct stepped { char a; long l; char b; }; // refused: steps-from-field
long f8(struct stepped *s) { return (&s->l)[1]; }

struct ranged { char a; long l; char b; }; // refused: offset-bounds-range
size_t rest = sizeof(struct ranged) - offsetof(struct ranged, l);

struct widened { char a; long l; char b; }; // refused: reads-past-field
short f9(struct widened *s) { return *(short *)&s->a; }

struct bounded { char a; long l; char b; }; // refused: field-is-bound
int f10(struct bounded *s, char *p) { return p < &s->b; }

struct sized { char a; long l; char b; }; // refused: stated-size
int f11(void) { return sizeof(struct sized) == 24; }

struct offset { char a; long l; char b; }; // refused: stated-offset
int f12(void) { return offsetof(struct offset, l) == 8; }

struct raw { char a; long l; char b; }; // refused: union-with
union view { struct raw r; char bytes[24]; };
int f13(union view *v) { return v->bytes[8]; }
