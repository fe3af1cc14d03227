"""Records the large heap profiles whose reading is timed."""

import subprocess
from pathlib import Path

ALLOCATIONS = 10_000_000
STACKS = 50_000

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


def record_many_stacks(folder: Path) -> Path:
    """Leaves sites.c in the folder, and returns a profile by jemalloc in which each stack has a line of its own."""
    profile = folder / "sites.heap"
    if not profile.exists():
        calls = 200
        functions = [f"fill{index}" for index in range(STACKS // calls)]
        body = "  last = malloc(sizeof *last);\n" * calls
        (folder / "sites.c").write_text(
            "#include <stdlib.h>\nstruct node { char a; long l; char b; } *last;\n"
            + "".join(f"void {name}(void) {{\n{body}}}\n" for name in functions)
            + "int main(void) {\n"
            + "".join(f"  {name}();\n" for name in functions)
            + "}\n"
        )
        script = """
            gcc -g sites.c -o sites
            MALLOC_CONF=prof:true,prof_final:true,lg_prof_sample:0,prof_prefix:part LD_PRELOAD=libjemalloc.so.2 ./sites
            mv part.*.heap sites.heap"""
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True)
    return profile
