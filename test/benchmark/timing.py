"""Runs commands, and says what they cost."""

import os
import resource
import subprocess
import time
from pathlib import Path
from typing import Callable

WORKERS = os.cpu_count() or 1


def run(command: list[str], folder: Path | str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cost(command: list[str], folder: Path | str) -> tuple[int, resource.struct_rusage]:
    """The exit code of a command, and what it and its children used."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        return os.waitstatus_to_exitcode(status), usage


def processor_seconds(command: list[str], folder: Path | str, codes: tuple[int, ...] = (0, 1)) -> tuple[float, int]:
    """Also gives the mebibytes of the largest process. The command must exit with one of the codes."""
    code, usage = cost(command, folder)
    if code not in codes:
        raise RuntimeError(run(command, folder).stderr)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
