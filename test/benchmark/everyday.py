"""The table of speed in the manual: one worker, cold, and in the runs that follow in a day's work."""

import argparse
import math
import os
import shutil
from pathlib import Path

from corpora import Entry, gcc_only_flags, load, load_sample, make_scratch
from timing import processor_seconds

# A header that most files include.
COMMON_HEADERS = {
    "libgit2": "source/include/git2/common.h",
    "redis": "source/src/server.h",
    "leveldb": "source/include/leveldb/export.h",
    "binutils": "binutils-*/include/ansidecl.h",
    "openvswitch": "include/openvswitch/compiler.h",
    "linux": "include/linux/types.h",
    "googletest": "source/googletest/include/gtest/internal/gtest-port.h",
}
PLUGIN_FILES = 20


def measure_clang(entries: list[Entry], options: argparse.Namespace) -> tuple[float, float]:
    """The time of a syntax-only compile, and the share that the plugin adds to an optimised one."""
    clang = f"clang-{options.llvm}"
    rejected = gcc_only_flags(clang, entries)

    def compile_file(entry: Entry, *extra: str) -> float:
        flags = [flag for flag in entry.flags() if flag not in rejected]
        return processor_seconds([clang, *flags, entry.file, *extra], entry.directory, (0,))[0]

    baseline = sum(compile_file(entry, "-fsyntax-only", "-w") for entry in entries)
    # A whole compile varies by more than the plugin costs, so that cost is taken from the best of three parses.
    plugin = f"-fplugin={options.build}/lib/padlint-plugin-{options.llvm}.so"
    parse = ["-O2", "-fsyntax-only"]
    added = compiling = 0.0
    for entry in entries[:: math.ceil(len(entries) / PLUGIN_FILES)]:
        plain, plugged = zip(*((compile_file(entry, *parse), compile_file(entry, *parse, plugin)) for _ in range(3)))
        added += min(plugged) - min(plain)
        compiling += compile_file(entry, "-O2", "-o", os.devnull)
    return baseline, added / compiling


def measure_everyday(corpus: str, options: argparse.Namespace) -> dict[str, str]:
    root = options.corpora / corpus
    entries = load_sample(corpus, root)
    scratch = make_scratch(root, entries)
    baseline, plugin_share = measure_clang(entries, options)

    def padlint(verb: str, *flags: str) -> tuple[float, int]:
        common = ["-j1", "-p", str(scratch), f"--cache-dir={scratch / 'cache'}"]
        return processor_seconds([str(options.build / "bin/padlint"), verb, *common, *flags], root)

    def parses(*arguments: str) -> str:
        return f"{padlint(*arguments)[0] / baseline:.2f}"

    def check_cold() -> tuple[float, int]:
        shutil.rmtree(scratch / "cache", ignore_errors=True)
        return padlint("check")

    cold, mebibytes = sorted(check_cold() for _ in range(3))[1]
    column = {
        "Files": str(len(entries)),
        "One parse by Clang": f"{baseline:.1f} s",
        "Cold `check`, times as fast": f"{baseline / cold:.1f}",
        "Its largest process": f"{mebibytes} MiB",
        "`check` again": parses("check"),
    }
    header = next(root.glob(COMMON_HEADERS[corpus]))
    original = header.read_bytes()
    try:
        header.write_bytes(original + b"/* another branch */\n")
        padlint("check")
    finally:
        header.write_bytes(original)
    return column | {
        "`check`, back from a branch": parses("check"),
        "Cold `advise`": parses("advise"),
        "`fix --narrow --diff` after that": parses("fix", "--narrow", "--diff"),
        "SARIF after that": parses("check", "--format=sarif"),
        "`advise` again": parses("advise"),
        "`fix --narrow --diff` again": parses("fix", "--narrow", "--diff"),
        "SARIF again": parses("check", "--format=sarif"),
        "The plugin adds to `-O2`": f"{plugin_share:.1%}",
    }


def measure_shards(options: argparse.Namespace) -> None:
    """Checks a whole kernel in shards that share a cache, as on one machine, and merges them."""
    count = 4
    root = options.corpora / "linux"
    entries = load("linux", root)
    scratch = make_scratch(root, entries)
    print(f"defconfig: {len(entries)} files, one worker, processor time")

    def report(label: str, output: Path, *arguments: str) -> None:
        command = [str(options.build / "bin/padlint"), *arguments, "--format=json", "-o", str(output)]
        taken, mebibytes = processor_seconds(command, root)
        print(f"  {label:22}{taken:8.1f} s{mebibytes:6} MiB, and writes {output.stat().st_size / 1e6:.0f} MB", flush=True)

    check = ["check", "-j1", "-p", str(scratch), f"--cache-dir={scratch / 'cache'}"]
    shards = [scratch / f"shard-{index + 1}.json" for index in range(count)]
    for index, shard in enumerate(shards):
        report(f"shard {index + 1} of {count}", shard, *check, f"--shard={index + 1}/{count}")
    merged, whole = scratch / "merged.json", scratch / "whole.json"
    report("merge", merged, "merge", *map(str, shards))
    report("all files, warm", whole, *check)
    print(f"  The cache holds {sum(file.stat().st_size for file in (scratch / 'cache').iterdir()) / 1e6:.0f} MB.")
    print(f"  The two reports are {'the same' if merged.read_bytes() == whole.read_bytes() else 'not the same'}.")
