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
