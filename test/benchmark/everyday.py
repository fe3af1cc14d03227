"""The table of speed in the manual: one worker, cold, and in the runs that follow in a day's work."""

import argparse
import os
from pathlib import Path

from corpora import Entry, gcc_only_flags, load, make_scratch
from timing import processor_seconds

# The step between the files that are taken, and a header that most files include.
SAMPLES = {
    "libgit2": (1, "source/include/git2/common.h"),
    "redis": (1, "source/src/server.h"),
    "leveldb": (1, "source/include/leveldb/export.h"),
    "binutils": (1, "binutils-*/include/ansidecl.h"),
    "openvswitch": (1, "include/openvswitch/compiler.h"),
    "linux": (9, "include/linux/types.h"),
    "googletest": (8, "source/googletest/include/gtest/internal/gtest-port.h"),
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
    # A compile varies by more than the plugin costs, so each file counts with its best of three.
    plugin = f"-fplugin={options.build}/lib/padlint-plugin-{options.llvm}.so"
    optimise = ["-O2", "-o", os.devnull]
    plain = plugged = 0.0
    for entry in entries[:: -(-len(entries) // PLUGIN_FILES)]:
        pairs = [(compile_file(entry, *optimise), compile_file(entry, *optimise, plugin)) for _ in range(3)]
        plain += min(pair[0] for pair in pairs)
        plugged += min(pair[1] for pair in pairs)
    return baseline, plugged / plain - 1


def measure_everyday(corpus: str, options: argparse.Namespace) -> dict[str, str]:
    root = options.corpora / corpus
    step, common_header = SAMPLES[corpus]
    entries = load(corpus, root, options.every or step)
    scratch = make_scratch(root, entries)
    baseline, plugin_share = measure_clang(entries, options)

    def padlint(verb: str, *flags: str) -> tuple[float, int]:
        common = ["-j1", "-p", str(scratch), f"--cache-dir={scratch / 'cache'}"]
        return processor_seconds([str(options.build / "bin/padlint"), verb, *common, *flags], root)

    def parses(*arguments: str) -> str:
        return f"{padlint(*arguments)[0] / baseline:.2f}"

    cold, mebibytes = padlint("check")
    column = {
        "Files": str(len(entries)),
        "One parse by Clang": f"{baseline:.1f} s",
        "Cold `check`, times as fast": f"{baseline / cold:.1f}",
        "Its largest process": f"{mebibytes} MiB",
        "`check` again": parses("check"),
    }
    header = next(root.glob(common_header))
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
    root = options.corpora / "defconfig"
    entries = load("defconfig", root, options.every or 1)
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
