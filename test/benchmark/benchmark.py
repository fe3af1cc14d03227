"""Times padlint against a syntax-only compile, and against its peers.

Run it through `./dev bench`, which sets the corpora up from Debian's packages.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from corpora import SETUP, Entry, gcc_only_flags, load, load_sample, make_scratch
from everyday import measure_everyday, measure_shards
from language_server import median_seconds_after_edit
from profiles import ALLOCATIONS, STACKS, record_large_profile, record_many_stacks
from timing import WORKERS, cost, processor_seconds, run, seconds


def in_parallel(work: Callable[[Entry], int], entries: list[Entry]) -> None:
    with ThreadPoolExecutor(WORKERS) as pool:
        failed = sum(code != 0 for code in pool.map(work, entries))
    if failed:
        print(f"  ({failed} files failed in the next run)")


def measure_peers(corpus: str, options: argparse.Namespace) -> None:
    folder = options.corpora / corpus
    entries = load_sample(corpus, folder)
    scratch = make_scratch(folder, entries)
    clang = f"clang-{options.llvm}"
    rejected = gcc_only_flags(clang, entries)

    def clang_flags(entry: Entry) -> list[str]:
        return [flag for flag in entry.flags() if flag not in rejected]

    def syntax_only(entry: Entry) -> int:
        return run([clang, "-fsyntax-only", *clang_flags(entry), entry.file], entry.directory).returncode

    def tidy(entry: Entry) -> int:
        check = "--config={Checks: '-*,clang-analyzer-optin.performance.Padding'}"
        return run([f"clang-tidy-{options.llvm}", check, entry.file, "--", *clang_flags(entry)], entry.directory).returncode

    def build_and_pahole(entry: Entry) -> int:
        output = str(scratch / f"{id(entry)}.o")
        built = run([entry.arguments[0], *entry.flags(), "-g", entry.file, "-o", output], entry.directory)
        return built.returncode or run(["pahole", "--packable", output], scratch).returncode

    command = [str(options.build / "bin/padlint"), "-p", str(scratch), "--no-cache"]
    runs: dict[str, Callable[[], object]] = {
        "clang -fsyntax-only": lambda: in_parallel(syntax_only, entries),
        "padlint, one worker": lambda: processor_seconds([*command, "-j1"], folder),
        "padlint": lambda: processor_seconds(command, folder),
        "clang-tidy's padding check": lambda: in_parallel(tidy, entries),
        "a build, then pahole": lambda: in_parallel(build_and_pahole, entries),
    }
    print(f"{corpus}: {len(entries)} files, {WORKERS} workers", flush=True)
    for label, work in runs.items():
        print(f"  {label:28}{seconds(work):9.2f} s", flush=True)
    quick, deep = (run([*command, "--format=json", flag], folder).stdout for flag in ("--deep=false", "--deep"))
    print(f"  The report is {'the same as' if quick == deep else 'not the same as'} that of --deep.", flush=True)


def measure_editor(options: argparse.Namespace) -> None:
    root = options.corpora / "googletest"
    entry = next(entry for entry in load("googletest", root) if entry.file.endswith("gmock_main.cc"))
    parse = [f"clang-{options.llvm}", "-fsyntax-only", *entry.flags(), entry.file]
    full = min(seconds(lambda: run(parse, entry.directory)) for _ in range(3))
    command = [str(options.build / "bin/padlint"), "lsp", "-p", str(root)]
    print(f"gmock_main.cc: {full:.3f} s to parse, {median_seconds_after_edit(command, Path(entry.file)):.3f} s from edit to diagnostics")


def measure_census(options: argparse.Namespace) -> None:
    folder = options.corpora / "profile"
    profile = record_large_profile(folder)
    stacks = record_many_stacks(folder)
    census = [str(options.build / "bin/padlint"), "census", "--no-cache"]
    print(f"heaptrack's profile has {ALLOCATIONS:,} allocations, and jemalloc's {STACKS:,} stacks")
    for label, command in {
        "heaptrack_print": ["heaptrack_print", str(profile)],
        "padlint census, heaptrack": [*census, f"--profile={profile}", "main.c", "--"],
        "padlint census, jemalloc": [*census, f"--profile={stacks}", "sites.c", "--"],
    }.items():
        start = time.perf_counter()
        code, usage = cost(command, folder)
        if code:
            raise RuntimeError(run(command, folder).stderr)
        print(f"  {label:28}{time.perf_counter() - start:9.2f} s{usage.ru_maxrss >> 10:9} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", default=list(SETUP), help=", ".join(SETUP))
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--llvm", required=True)
    parser.add_argument("--corpora", type=Path, help="where the corpora are kept; default: in the build folder")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--peers", action="store_true", help="time all cores, clang-tidy and pahole, and compare with --deep")
    instead.add_argument("--shards", action="store_true", help="time a whole kernel in shards")
    instead.add_argument("--editor", action="store_true", help="time the language server")
    instead.add_argument("--census", action="store_true", help="time the reading of large heap profiles")
    options = parser.parse_args()
    options.corpora = (options.corpora or options.build / "corpora").resolve()
    if options.census:
        measure_census(options)
    elif options.editor:
        measure_editor(options)
    elif options.shards:
        measure_shards(options)
    elif options.peers:
        for corpus in options.corpus:
            measure_peers(corpus, options)
    else:
        columns = [measure_everyday(corpus, options) for corpus in options.corpus]
        rows = [["", *options.corpus], ["---"] * (len(columns) + 1)]
        for row in rows + [[label, *(column[label] for column in columns)] for label in columns[0]]:
            print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
