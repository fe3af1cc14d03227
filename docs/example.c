#include <stdbool.h>
#include <stdint.h>

struct job {
  bool queued;
  void *owner;
  uint16_t retries;
  void *payload;
  bool done;
};
