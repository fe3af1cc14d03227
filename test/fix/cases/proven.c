// The uses that are on the list.
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct named { char a; long l; char b; }; // proven
static struct named pass(struct named n) { return n; }
static long by_name(void) {
  struct named all[2] = {{1, 2, 3}, {.l = 5}}, *p = &all[1];
  *p = pass(all[0]);
  return p->l + p[0].b + sizeof all / sizeof *all;
}

struct allocated { char a; long l; char b; }; // proven
static long by_libc(void) {
  struct allocated *s = malloc(sizeof *s), *t = calloc(2, sizeof *t);
  memset(s, 0, sizeof *s);
  s->l = 7;
  memcpy(t, s, sizeof *s);
  free(s);
  t = realloc(t, 3 * sizeof *t);
  return t->l;
}

struct wrapped { char a; long l; char b; }; // proven
static void *get(size_t n) {
  void *p = malloc(n);
  if (!p)
    abort();
  return p;
}
static void copy(void *to, const void *from, size_t n) { memcpy(to, from, n); }
static long by_wrappers(void) {
  struct wrapped *s = get(sizeof *s), t = {1, 2, 3};
  copy(get(3), "ab", 3);
  copy(s, &t, sizeof t);
  return s->b;
}

struct sorted { char a; long l; char b; }; // proven
static int compare(const void *a, const void *b) {
  return ((const struct sorted *)a)->l - ((const struct sorted *)b)->l;
}
static long by_qsort(void) {
  struct sorted all[] = {{1, 9, 2}, {3, 8, 4}};
  qsort(all, 2, sizeof *all, compare);
  return all[0].b;
}

struct link { struct link *next; };
struct contained { char a; struct link in; char b; }; // proven
static long by_container_of(void) {
  struct contained c = {1, {0}, 3};
  struct link *l = &c.in;
  return ((struct contained *)((char *)l - offsetof(struct contained, in)))->b;
}

struct within { char a; long l; char b; char text[8]; }; // proven
static void set(long *p, int most) { *p = most; }
static long by_field(void) {
  struct within w = {0};
  set(&w.l, 12);
  snprintf(w.text, sizeof w.text, "%ld", w.l);
  fwrite(&w.l, sizeof w.l, 1, stdout);
  return w.text[1];
}

struct head { char tag; };
struct derived { struct head h; long l; char x; long m; char y; }; // proven; h x y l m
static long by_first_member(void) {
  struct derived d = {{1}, 2, 3, 4, 5};
  return ((struct head *)&d)->tag;
}

struct task { char a; long l; char b; }; // proven
static void *work(void *p) { ((struct task *)p)->l = 4; return 0; }
static long by_thread(void) {
  struct task t = {1, 2, 3};
  pthread_t id;
  pthread_create(&id, 0, work, &t);
  pthread_join(id, 0);
  return t.l;
}

struct trailing { int n; long l; int m; long k; char name[4]; }; // proven; n l k m name
static long by_more_room(void) {
  struct trailing *t = calloc(1, sizeof *t + 20);
  strcpy(t->name, "a longer name");
  return t->k;
}

int main(void) {
  printf("%ld %ld %ld %ld %ld %ld %ld %ld %ld\n", by_name(), by_libc(),
         by_wrappers(), by_qsort(), by_container_of(), by_field(),
         by_first_member(), by_thread(), by_more_room());
}
