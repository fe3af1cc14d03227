"""Sets up the projects that are timed, from Debian's packages."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import WORKERS, run

# Unpacks a source package, with lists of its own so that the machine's settings stay as they are.
APT_SOURCE = """
    mkdir -p apt/partial
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' | sort -u >sources.list
    set -- -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
      -o Dir::State::Lists="$PWD/apt" -o Dir::Cache="$PWD/apt"
    apt-get "$@" update
    apt-get "$@" source {corpus}
    mv {corpus}-*/ source"""

# Each script leaves compile_commands.json in the folder where it starts.
SETUP = {
    "libgit2": APT_SOURCE + """
        cmake -S source -B . -G Ninja -DBUILD_TESTS=OFF -DUSE_HTTP_PARSER=system -DUSE_NTLMCLIENT=OFF \
          -DCMAKE_EXPORT_COMPILE_COMMANDS=ON""",
    "redis": APT_SOURCE + """
        bear -- make -C source/src -j{workers} OPTIMIZATION=-O0 DEBUG= USE_SYSTEM_JEMALLOC=yes redis-server""",
    "leveldb": APT_SOURCE + """
        cmake -S source -B . -G Ninja -DLEVELDB_BUILD_TESTS=OFF -DLEVELDB_BUILD_BENCHMARKS=OFF \
          -DCMAKE_EXPORT_COMPILE_COMMANDS=ON""",
    "binutils": """
        tar xf /usr/src/binutils/binutils-*.tar.xz
        binutils-*/configure --disable-gdb --disable-gprofng --disable-nls --disable-werror CFLAGS=-O0
        bear -- make -j{workers} MAKEINFO=true all-binutils all-gas all-ld""",
    "openvswitch": """
        tar xf /usr/src/openvswitch/openvswitch.tar.gz --strip-components=1
        ./boot.sh
        ./configure CFLAGS=-O0
        bear -- make -j{workers}""",
    "googletest": """
        cp -r /usr/src/googletest source
        cmake -S source -B . -G Ninja -Dgtest_build_tests=ON -Dgmock_build_tests=ON \
          -DCMAKE_EXPORT_COMPILE_COMMANDS=ON""",
    # Only the kernel's commands and generated headers are needed, so its objects are made from an empty file.
    "linux": """
        tar xf /usr/src/linux-source-6.1.tar.xz --strip-components=1
        make -j{workers} defconfig prepare
        mkdir hollow
        cat >hollow/gcc <<'END'
#!/bin/bash
[[ $* != *KBUILD_MODNAME*' -c '*.c ]] || set -- "${{@:1:$#-1}}" -xc /dev/null
exec /usr/bin/gcc "$@"
END
        chmod +x hollow/gcc
        PATH=$PWD/hollow:$PATH make -k -j{workers} 2>/dev/null || true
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


def load(corpus: str, folder: Path) -> list[Entry]:
    database = folder / "compile_commands.json"
    if not database.exists():
        folder.mkdir(parents=True, exist_ok=True)
        script = SETUP[corpus].format(workers=WORKERS, corpus=corpus)
        subprocess.run(["sh", "-ec", script], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return [
        Entry(entry["directory"], entry["file"], entry.get("arguments") or shlex.split(entry["command"]))
        for entry in json.loads(database.read_text())
        if not entry["file"].endswith(".S")
    ]


def load_sample(corpus: str, folder: Path) -> list[Entry]:
    """All the files of a small corpus, and some of a large one."""
    entries = load(corpus, folder)
    if corpus == "linux":
        return [entry for entry in entries if Path(entry.file).relative_to(entry.directory).parts[0] in ("fs", "kernel", "mm")][::9]
    return entries[::8] if corpus == "googletest" else entries


def make_scratch(corpus: Path, entries: list[Entry]) -> Path:
    """A fresh folder that holds only a database of the entries."""
    scratch = corpus / ".benchmark"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    (scratch / "compile_commands.json").write_text(json.dumps([vars(entry) for entry in entries]))
    return scratch


def gcc_only_flags(clang: str, entries: list[Entry]) -> set[str]:
    candidates = {flag for entry in entries for flag in entry.flags() if flag.startswith(("-f", "-m"))}
    return {flag for flag in candidates if run([clang, "-fsyntax-only", "-xc", os.devnull, flag], "/").returncode}
