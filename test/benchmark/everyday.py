"""Times a cold run with one worker, and the runs that follow it in a day's work."""

import argparse
from pathlib import Path

from corpora import gcc_only_flags, load, make_scratch
from timing import cost, run

# A folder to check alone, and a header that most files include.
PLACES = {
    "binutils": ("binutils-*/gas", "binutils-*/include/ansidecl.h"),
    "openvswitch": ("ofproto", "include/openvswitch/compiler.h"),
    "googletest": ("source/googlemock/src", "source/googletest/include/gtest/internal/gtest-port.h"),
    "linux": ("mm", "include/linux/types.h"),
    "defconfig": ("mm", "include/linux/types.h"),
}


def processor_seconds(command: list[str], folder: Path | str, codes: tuple[int, ...]) -> tuple[float, int]:
    """Also gives the mebibytes of the largest process. The command must exit with one of the codes."""
    code, usage = cost(command, folder)
    if code not in codes:
        raise RuntimeError(run(command, folder).stderr)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def measure_everyday(corpus: str, options: argparse.Namespace) -> None:
    root = (options.corpora or options.build / "corpora") / corpus
    entries = load(corpus, root, options.every)
    folder, header = (next(root.glob(pattern)) for pattern in PLACES[corpus])
    scratch = make_scratch(options.build, entries)

    clang = f"clang-{options.llvm}"
    rejected = gcc_only_flags(clang, entries)
    baseline = 0.0
    for entry in entries:
        flags = [flag for flag in entry.flags() if flag not in rejected]
        baseline += processor_seconds([clang, "-fsyntax-only", "-w", *flags, entry.file], entry.directory, (0, 1))[0]

    def padlint(verb: str, *flags: str) -> tuple[float, int]:
        common = ["-j1", "-p", str(scratch), f"--cache-dir={scratch / 'cache'}"]
        return processor_seconds([str(options.build / "bin/padlint"), verb, *common, *flags], root, (0, 1))

    cold, mebibytes = padlint("check")
    print(f"{corpus}: {len(entries)} files, one worker, processor time")
    print(f"  {'clang -fsyntax-only':36}{baseline:8.2f} s")
    print(f"  {'padlint, cold':36}{cold:8.2f} s{baseline / cold:7.1f}x{mebibytes:6} MiB", flush=True)

    def report(label: str, *arguments: str) -> None:
        taken = padlint(*arguments)[0]
        print(f"  {label:36}{taken:8.2f} s{taken / cold:8.1%}", flush=True)

    report("nothing changed", "check")
    report("one folder", "check", str(folder))
    original = header.read_bytes()
    try:
        header.write_bytes(original + b"/* another branch */\n")
        padlint("check")
    finally:
        header.write_bytes(original)
    report("back from a branch", "check")

    # The verbs that read function bodies are measured in parses by Clang.
    for label, arguments in {
        "advise, cold": ["advise"],
        "fix --narrow --diff after that": ["fix", "--narrow", "--diff"],
        "advise again": ["advise"],
        "fix --narrow --diff again": ["fix", "--narrow", "--diff"],
        "SARIF": ["check", "--format=sarif"],
        "SARIF again": ["check", "--format=sarif"],
    }.items():
        taken = padlint(*arguments)[0]
        print(f"  {label:36}{taken:8.2f} s{taken / baseline:8.2f} parses", flush=True)
