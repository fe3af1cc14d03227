// Fields that keep their places while the others move.
struct tagged { char tag; long id; };
struct longer { char tag; long id; int x; long y; int z; }; // unproven: read-as; tag id x z y
struct tagged *f1(struct longer *s) { return (struct tagged *)s; }

// Assigning the shorter record writes its tail padding too.
struct base { void *p; int n; };
struct tailed { void *p; int n; double d; int m; }; // refused: read-as
void f2(struct tailed *d, struct base b) { *(struct base *)d = b; }

struct cast_buffer { char a; long l; char block[20]; }; // unproven: field-escapes; l block a
int f3(struct cast_buffer *s) { return *(int *)s->block; }

struct blocked { char x[12]; long l; char y[12]; }; // refused: buffer-is-cast
long f4(struct blocked *s) { return *(long *)s->x + *(long *)s->y; }

struct first { char a; long l; char rest[1]; }; // refused: read-as-first-member
int f5(struct first *s) { return *(char *)s + s->rest[9]; }

struct vector { char a; double b; float x, y, z; double w; char c; }; // proven; a c x y z b w
void draw(float *);
void f6(struct vector *s) { draw(&s->x); }

struct counted { char a; long l; enum { K, N } kind; long m; char seen[N]; char b; }; // proven

struct continued { // proven; l b a
  char a;
  long l; // set by open()
  char b; // Likewise.
};

// What a function hands back is read as a type that it was never given.
int pthread_setspecific(unsigned, const void *);
void *pthread_getspecific(unsigned);
struct given { int type; long id; int level; long more; int last; }; // refused: read-as
struct taken { int type; long serial; int depth; }; // refused: read-as
int f7(struct given *p) {
  pthread_setspecific(0, p);
  return ((struct taken *)pthread_getspecific(0))->depth;
}

// A pointer to the header may come from either.
struct node { int kind; };
struct binary { struct node base; long left; char op; long right; char paren; }; // refused: read-as
struct assign { struct node base; long to; char op; long from; char paren; long line; }; // refused: shared-front
long f8(struct node *n) { return ((struct binary *)n)->right; }

struct counted_bytes { int length; char data[0]; };
struct slot { char used; long stamp; struct counted_bytes m; char room[3]; long next; }; // proven; stamp m room used next
