#include "include/api.h"
#include "shared.h"

struct current { char a; long l; char b; } current; // refused: assembly

struct mistyped { char a; long l; char b; }; // unproven: conflicting-types
void take(struct mistyped *);

struct pinned pins[] = {
#include "boards/a/pins.def"
};

void run(struct mistyped *m) { take(m); }
void summarise(struct mirrored *m) {}
int main(void) { return 0; }
