"""Times padlint against a syntax-only compile, and against its peers.

Run it through `./dev bench`, which installs the corpora from Debian's packages.
"""

import argparse
import json
import os
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from corpora import SETUP, Entry, gcc_only_flags, load, make_scratch
from everyday import measure_everyday
from language_server import median_seconds_after_edit
from profiles import ALLOCATIONS, STACKS, record_large_profile, record_many_stacks
from timing import WORKERS, cost, run, seconds

EXTRAS = ["scaling", "deep", "peers"]


def in_parallel(work: Callable[[Entry], int], entries: list[Entry]) -> None:
    with ThreadPoolExecutor(WORKERS) as pool:
        failed = sum(code != 0 for code in pool.map(work, entries))
    if failed:
        print(f"  ({failed} files failed in the next run)")


def measure(corpus: str, options: argparse.Namespace) -> None:
    folder = (options.corpora or options.build / "corpora") / corpus
    entries = load(corpus, folder, options.every)
    scratch = make_scratch(options.build, entries)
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

    cache = scratch / "cache"
    command = [str(options.build / "bin/padlint"), "-p", str(scratch), f"--cache-dir={cache}"]
    peaks: list[int] = []

    def padlint(*flags: str) -> None:
        code, usage = cost([*command, *flags], folder)
        if code not in (0, 1):
            raise RuntimeError(run([*command, *flags], folder).stderr)
        peaks.append(usage.ru_maxrss >> 10)

    def cold(*flags: str) -> None:
        shutil.rmtree(cache, ignore_errors=True)
        padlint(*flags)

    runs: dict[str, Callable[[], None]] = {"clang -fsyntax-only": lambda: in_parallel(syntax_only, entries)}
    if "scaling" in options.also:
        runs["padlint, cold, one worker"] = lambda: cold("-j1")
    runs |= {"padlint, cold": cold, "padlint, warm": padlint}
    if "peers" in options.also:
        runs["clang-tidy's padding check"] = lambda: in_parallel(tidy, entries)
        runs["a build, then pahole"] = lambda: in_parallel(build_and_pahole, entries)

    print(f"{corpus}: {len(entries)} files, {WORKERS} workers, medians of {options.rounds}", flush=True)
    # The runs take turns, so that a slow spell of the machine falls on all.
    rounds = [[seconds(work) for work in runs.values()] for _ in range(options.rounds)]
    for index, label in enumerate(runs):
        elapsed = statistics.median(times[index] for times in rounds)
        ratios = sorted(times[0] / times[index] for times in rounds)
        print(f"  {label:28}{elapsed:9.2f} s{statistics.median(ratios):9.1f}x  ({ratios[0]:.1f} to {ratios[-1]:.1f})")
    print(f"  padlint's largest process: {max(peaks)} MiB", flush=True)
    if "deep" in options.also:
        quick = json.loads(run([*command, "--format=json"], folder).stdout)
        deep = json.loads(run([*command, "--format=json", "--deep"], folder).stdout)
        for key in ("findings", "records"):
            verdict = "the same" if quick[key] == deep[key] else "not the same"
            print(f"  {len(quick[key])} {key}, and {len(deep[key])} with --deep: {verdict}", flush=True)


def measure_plugin(corpus: str, entries: list[Entry], options: argparse.Namespace) -> None:
    clang = f"clang-{options.llvm}"
    plugin = f"-fplugin={options.build}/lib/padlint-plugin-{options.llvm}.so"
    rejected = gcc_only_flags(clang, entries)

    def compile_both_ways(entry: Entry) -> tuple[float, float]:
        """One after the other, so that noise falls on both."""
        command = [clang, *(flag for flag in entry.flags() if flag not in rejected), "-O2", entry.file, "-o", os.devnull]
        (code, plain), (plugged_code, plugged) = cost(command, entry.directory), cost([*command, plugin], entry.directory)
        if code or plugged_code:
            print(f"  ({entry.file} failed, and is left out)")
            return 0, 0
        return plain.ru_utime + plain.ru_stime, plugged.ru_utime + plugged.ru_stime

    with ThreadPoolExecutor(WORKERS) as pool:
        pairs = list(pool.map(compile_both_ways, entries))
    without, with_plugin = (sum(column) for column in zip(*pairs))
    print(f"{corpus}: the plugin adds {with_plugin / without - 1:.1%} to {without:.1f} s, over {len(entries)} files", flush=True)


def measure_front_ends(options: argparse.Namespace) -> None:
    corpora = options.corpora or options.build / "corpora"
    clang = f"clang-{options.llvm}"
    for corpus in options.corpus:
        measure_plugin(corpus, load(corpus, corpora / corpus, options.every), options)

    entry = next(entry for entry in load("googletest", corpora / "googletest", 1) if entry.file.endswith("gmock_main.cc"))
    full = min(seconds(lambda: run([clang, "-fsyntax-only", *entry.flags(), entry.file], entry.directory)) for _ in range(3))
    command = [str(options.build / "bin/padlint"), "lsp", "-p", str(corpora / "googletest")]
    print(f"gmock_main.cc: {full:.3f} s to parse, {median_seconds_after_edit(command, Path(entry.file)):.3f} s from edit to diagnostics")


def measure_census(options: argparse.Namespace) -> None:
    folder = (options.corpora or options.build / "corpora") / "profile"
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
    parser.add_argument("corpus", nargs="*", default=["binutils", "openvswitch", "googletest", "linux"], help=", ".join(SETUP))
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--llvm", required=True)
    parser.add_argument("--corpora", type=Path, help="where the corpora are kept; default: in the build folder")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="time everything N times")
    parser.add_argument(
        "--also",
        nargs="*",
        choices=EXTRAS,
        default=EXTRAS,
        help="what to measure beside the baseline, cold and warm; default: all of these",
    )
    parser.add_argument("--front-ends", action="store_true", help="time the plugin and the language server instead")
    parser.add_argument("--census", action="store_true", help="time the reading of a large heap profile instead")
    parser.add_argument("--everyday", action="store_true", help="time one worker, cold and after a full run, instead")
    options = parser.parse_args()
    if options.census:
        measure_census(options)
    elif options.front_ends:
        measure_front_ends(options)
    elif options.everyday:
        for corpus in options.corpus:
            measure_everyday(corpus, options)
    else:
        for corpus in options.corpus:
            measure(corpus, options)


if __name__ == "__main__":
    main()
