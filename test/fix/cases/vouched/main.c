#include <sys/epoll.h>
#include <sys/mman.h>

void *pool_get(unsigned long), queue_push(void *), *queue_pop(void);

struct pooled { char a; long l; char b; }; // proven
struct pooled *f1(void) { return pool_get(sizeof(struct pooled)); }

struct queued { char a; long l; char b; }; // proven
long f2(struct queued *q) { queue_push(q); q = queue_pop(); return q->l; }

struct timer { void *context; };
struct timed { char a; long l; char b; }; // proven
long f3(struct timer *t, struct timed *s) { t->context = s; s = t->context; return s->l; }

struct polled { char a; long l; char b; }; // proven
long f4(struct epoll_event *e, struct polled *s) { e->data.ptr = s; s = e->data.ptr; return s->l; }

struct mapped { char a; long l; char b; }; // proven
struct mapped *f5(void) { return mmap(0, sizeof(struct mapped), 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

struct filed { char a; long l; char b; }; // refused: read-by-function
struct filed *f6(int file) { return mmap(0, sizeof(struct filed), 3, MAP_SHARED, file, 0); }
