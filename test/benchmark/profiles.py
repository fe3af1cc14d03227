"""Times the reading of a large heap profile, against heaptrack's own reader."""

import subprocess
from pathlib import Path

ALLOCATIONS = 10_000_000

# Each allocation takes one of 65,536 routes, which also sets its size. With many
# sizes to a route, heaptrack 1.4 itself runs out of memory.
PROGRAM = f"""
#include <stdlib.h>
struct word {{ char kind; struct word *next; char mark; char text[]; }};
static struct word *live[1 << 20];
static void walk(unsigned route, int depth, unsigned slot);
static void left(unsigned route, int depth, unsigned slot) {{ walk(route, depth, slot); }}
static void right(unsigned route, int depth, unsigned slot) {{ walk(route, depth, slot); }}
static void walk(unsigned route, int depth, unsigned slot) {{
  if (depth)
    (route & 1 ? left : right)(route >> 1, depth - 1, slot);
  else
    live[slot] = malloc(sizeof(struct word) + route % 64);
}}
int main(void) {{
  for (int i = 0; i < {ALLOCATIONS}; ++i) {{
    unsigned slot = rand() % (1 << 20);
    free(live[slot]);
    unsigned route = rand() % 65536;
    walk(route | route << 16, 16, slot);
  }}
}}
"""


def record_large_profile(folder: Path) -> Path:
    """Leaves main.c in the folder, and returns its profile."""
    profile = folder / "large.zst"
    if not profile.exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "main.c").write_text(PROGRAM)
        script = "gcc -g main.c -o main && heaptrack -o part ./main && mv part.zst large.zst"
        subprocess.run(["sh", "-ec", script], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return profile
