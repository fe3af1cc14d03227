enum state { IDLE, BUSY, DONE };

struct task {
  const char *name;
  enum state state;
  int urgent;
  int runs;
};

static struct task tasks[1000];

const char *run(int index) {
  struct task *t = &tasks[index];
  t->urgent = ++t->runs > 3;
  t->state = t->urgent ? BUSY : DONE;
  return t->state == BUSY ? t->name : 0;
}
