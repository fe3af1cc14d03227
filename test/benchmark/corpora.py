"""Sets up the projects that are timed, from Debian's packages."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import WORKERS, run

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
    "openvswitch": """
        tar xf /usr/src/openvswitch/openvswitch.tar.gz --strip-components=1
        ./boot.sh
        ./configure CFLAGS=-O0
        bear -- make -j{workers}""",
    "defconfig": """
        tar xf /usr/src/linux-source-6.1.tar.xz --strip-components=1
        make defconfig
        make -j{workers} vmlinux
        python3 scripts/clang-tools/gen_compile_commands.py""",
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


def make_scratch(build: Path, entries: list[Entry]) -> Path:
    """A fresh folder that holds only a database of the entries."""
    scratch = build / "benchmark"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    (scratch / "compile_commands.json").write_text(json.dumps([vars(entry) for entry in entries]))
    return scratch


def gcc_only_flags(clang: str, entries: list[Entry]) -> set[str]:
    candidates = {flag for entry in entries for flag in entry.flags() if flag.startswith(("-f", "-m"))}
    return {flag for flag in candidates if run([clang, "-fsyntax-only", "-xc", os.devnull, flag], "/").returncode}
