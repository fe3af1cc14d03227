#include <stdio.h>

struct key {
  char kind;
  int id;
};

void save(FILE *file, int id) {
  struct key k;
  k.kind = 'u';
  k.id = id;
  fwrite(&k, sizeof k, 1, file);
}
