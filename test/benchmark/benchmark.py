"""Times padlint against a syntax-only compile, and against its peers.

Run it through `./dev bench`, which installs the corpora from Debian's packages.
"""

import argparse
import json
import os
import resource
import shlex
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from language_server import median_seconds_after_edit

WORKERS = os.cpu_count() or 1

# Each script leaves compile_commands.json in the folder where it starts.
SETUP = {
    "binutils": """
        tar xf /usr/src/binutils/binutils-*.tar.xz
        binutils-*/configure --disable-gdb --disable-gprofng --disable-nls --disable-werror CFLAGS=-O0
        bear -- make -j{workers} MAKEINFO=true all-binutils all-gas all-ld""",
    "googletest": """
        cp -r /usr/src/googletest source
        cmake -S source -B . -G Ninja -Dgtest_build_tests=ON -Dgmock_build_tests=ON \
          -DCMAKE_EXPORT_COMPILE_COMMANDS=ON""",
    "linux": """
        tar xf /usr/src/linux-source-6.1.tar.xz --strip-components=1
        make defconfig
        make -j{workers} prepare kernel/ mm/ fs/
        python3 scripts/clang-tools/gen_compile_commands.py kernel mm fs""",
}


@dataclass
class Entry:
    directory: str
    file: str
    arguments: list[str]

    def flags(self) -> list[str]:
        """The arguments without the compiler, the file and the outputs."""
        kept: list[str] = []
        words = iter(self.arguments[1:])
        for word in words:
            if word in ("-o", "-MF", "-MT"):
                next(words)
            elif not word.startswith(("-M", "-Wp,-M", "-Werror")) and Path(word).name != Path(self.file).name:
                kept.append(word)
        return kept


def run(command: list[str], folder: Path | str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_parallel(work: Callable[[Entry], int], entries: list[Entry]) -> None:
    with ThreadPoolExecutor(WORKERS) as pool:
        failed = sum(code != 0 for code in pool.map(work, entries))
    if failed:
        print(f"  ({failed} files failed in the next run)")


def load(corpus: str, folder: Path, step: int) -> list[Entry]:
    database = folder / "compile_commands.json"
    if not database.exists():
        folder.mkdir(parents=True, exist_ok=True)
        script = SETUP[corpus].format(workers=WORKERS)
        subprocess.run(["sh", "-ec", script], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return [
        Entry(entry["directory"], entry["file"], entry.get("arguments") or shlex.split(entry["command"]))
        for entry in json.loads(database.read_text())[::step]
        if not entry["file"].endswith(".S")
    ]


def gcc_only_flags(clang: str, entries: list[Entry]) -> set[str]:
    candidates = {flag for entry in entries for flag in entry.flags() if flag.startswith(("-f", "-m"))}
    return {flag for flag in candidates if run([clang, "-fsyntax-only", "-xc", os.devnull, flag], "/").returncode}


def measure(corpus: str, options: argparse.Namespace) -> None:
    folder = (options.corpora or options.build / "corpora") / corpus
    entries = load(corpus, folder, options.every)
    scratch = options.build / "benchmark"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    (scratch / "compile_commands.json").write_text(json.dumps([vars(entry) for entry in entries]))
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

    def padlint(*flags: str) -> str:
        result = run([str(options.build / "bin/padlint"), "-p", str(scratch), *flags], folder)
        if result.returncode > 1:
            raise RuntimeError(result.stderr)
        return result.stdout

    print(f"{corpus}: {len(entries)} files, {WORKERS} workers", flush=True)
    baseline = seconds(lambda: in_parallel(syntax_only, entries))

    def report(label: str, elapsed: float) -> None:
        print(f"  {label:28}{elapsed:9.2f} s{baseline / elapsed:9.1f}x", flush=True)

    cache = f"--cache-dir={scratch / 'cache'}"
    report("clang -fsyntax-only", baseline)
    report("padlint, cold", seconds(lambda: padlint(cache)))
    report("padlint, warm", seconds(lambda: padlint(cache)))
    if options.all:
        report("padlint, cold, one worker", seconds(lambda: padlint("--no-cache", "-j1")))
        report("padlint --deep", seconds(lambda: padlint(cache, "--deep")))
        print("  --deep finds the same:", padlint(cache) == padlint(cache, "--deep"))
        report("clang-tidy's padding check", seconds(lambda: in_parallel(tidy, entries)))
        report("a build, then pahole", seconds(lambda: in_parallel(build_and_pahole, entries)))


def measure_front_ends(options: argparse.Namespace) -> None:
    corpora = options.corpora or options.build / "corpora"
    clang = f"clang-{options.llvm}"
    plugin = f"-fplugin={options.build}/lib/padlint-plugin-{options.llvm}.so"
    for corpus in options.corpus:
        entries = load(corpus, corpora / corpus, options.every)
        rejected = gcc_only_flags(clang, entries)
        # Each file is compiled both ways in turn, so that noise falls on both.
        totals = [0.0, 0.0]
        for entry in entries:
            flags = [flag for flag in entry.flags() if flag not in rejected]
            for index, extra in enumerate([["-O2"], ["-O2", plugin]]):
                before = resource.getrusage(resource.RUSAGE_CHILDREN)
                run([clang, *flags, *extra, entry.file, "-o", os.devnull], entry.directory)
                after = resource.getrusage(resource.RUSAGE_CHILDREN)
                totals[index] += after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"{corpus}: the plugin adds {totals[1] / totals[0] - 1:.1%} to {totals[0]:.1f} s, over {len(entries)} files", flush=True)

    entry = next(entry for entry in load("googletest", corpora / "googletest", 1) if entry.file.endswith("gmock_main.cc"))
    full = min(seconds(lambda: run([clang, "-fsyntax-only", *entry.flags(), entry.file], entry.directory)) for _ in range(3))
    command = [str(options.build / "bin/padlint"), "lsp", "-p", str(corpora / "googletest")]
    print(f"gmock_main.cc: {full:.3f} s to parse, {median_seconds_after_edit(command, Path(entry.file)):.3f} s from edit to diagnostics")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", default=list(SETUP), help=", ".join(SETUP))
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--llvm", required=True)
    parser.add_argument("--corpora", type=Path, help="where the corpora are kept; default: in the build folder")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("--quick", dest="all", action="store_false", help="time only the baseline, cold and warm")
    parser.add_argument("--front-ends", action="store_true", help="time the plugin and the language server instead")
    options = parser.parse_args()
    if options.front_ends:
        measure_front_ends(options)
    else:
        for corpus in options.corpus:
            measure(corpus, options)


if __name__ == "__main__":
    main()
