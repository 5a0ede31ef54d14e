"""What the benchmarks share: figures against targets, a process's use of the machine, and rivals."""

import os
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from pathlib import Path


class Report:
    """Prints each figure, and at the end exits with 1 if a target was missed."""

    def __enter__(self):
        self.missed = False
        return self

    def __exit__(self, error, *_):
        if self.missed and not error:
            sys.exit(1)

    def show(self, what, figure, target=None, met=True):
        self.missed |= not met
        verdict = f"  ({'met' if met else 'MISSED'}: {target})" if target else ""
        print(f"{what}: {figure}{verdict}", flush=True)


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


async def seconds_of(job):
    started = time.perf_counter()
    await job
    return time.perf_counter() - started


def resident_mb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid):
    """Of the process, and of its children that are still running."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = [
        child
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


@contextmanager
def environment_with(requirement):
    """The Python of a throwaway environment."""
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        subprocess.run(
            [python, "-m", "pip", "install", "--quiet", requirement], check=True, capture_output=True
        )
        yield python
