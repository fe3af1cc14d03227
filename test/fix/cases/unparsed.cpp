// Text that the database's configuration leaves out is parsed as well, or else
// counts as a use that is not understood.
// flags: -DNDEBUG
#include <assert.h>
#include <stdio.h>

struct Branch { char a; long l; char b; }; // proven
#if defined(A) && !defined(B)
Branch branch = {1, 2, 3};
#endif

struct Asserted { char a; long l; char b; }; // proven
int check(Asserted s) { assert(check({1, 2, 3})); return s.a; }

struct Sent { char a; long l; char b; }; // refused: read-by-function
void send(Sent *s) {
#ifdef OTHER
  fwrite(s, sizeof *s, 1, stdout);
#endif
}

struct Row { char a; long l; char b; }; // unproven: named-unparsed in-branch
Row rows[] = {{1, 2, 3},
#if 0
              {4, 5, 6},
#endif
};

struct Ending { char a; long l; char b; }; // unproven: in-branch
Ending ending =
#if 1
    {};
#else
    {1, 2, 3};
#endif

struct Beginning { char a; long l; char b; }; // unproven: in-branch
#if 0
int array[] =
#else
Beginning beginning =
#endif
    {1, 2, 3};

struct Defaults { char a; long l; char b; }; // unproven: in-branch
#if 0
#define DEFAULTS {7, 8}
#else
#define DEFAULTS {1, 2}
#endif
Defaults defaults = DEFAULTS;

struct Unused { char a; long l; char b; }; // unproven: in-unused-macro
#define MAKE(x) (Unused{x, 2, 3})

struct Dropped { char a; long l; char b; }; // unproven: in-dropped-argument
#define DROP(x)
void drop() { DROP((Dropped{1, 2, 3})); }

struct Uninstantiated { char a; long l; char b; }; // unproven: in-template
template <class T> Uninstantiated never(T t) { return {t, t, t}; }

struct Discarded { char a; long l; char b; }; // unproven: in-template
template <class T> void set(T &t) { if constexpr (false) t = {1, 2, 3}; }
void use(Discarded d) { set(d); }

struct Journalled { char a; long l; char b; }; // unproven: passed-untyped
static void commit(void *to, const void *from, size_t n) {
  __builtin_memcpy(to, from, n);
#if 0
  fwrite(from, 1, n, stdout);
#endif
}
void save(Journalled *to, Journalled *from) { commit(to, from, sizeof *to); }

#if 0
#define EMIT(p) emit(p)
#else
#define EMIT(p)
#endif
#define TRACE(p) EMIT(p)
struct Traced { char a; long l; char b; }; // unproven: in-branch
void trace() {
  Traced t;
  TRACE(&t);
}

#ifndef PINS
#define PINS 1, 2, 3
#endif
struct Overridden { char a; long l; char b; }; // unproven: in-branch
Overridden overridden = {PINS};

#define EVENT(name) Event##name
struct EventKey { char a; long l; char b; }; // unproven: in-branch
#if 0
EVENT(Key) key = {1, 2, 3};
#endif

struct Dumps { // unproven: in-branch
  char a; long l; char b;
#if 0
  void dump() { fwrite(this, 24, 1, stdout); }
#endif
};

#define VERSION 1, 2024, 3
struct Version { char a; long l; char b; }; // unproven: in-branch
Version version = {VERSION};
#if 0
int printed = printf("%d.%d.%d", VERSION);
#endif
