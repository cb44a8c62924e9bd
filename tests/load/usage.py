"""What a server costs, with every process that it has started. This needs Linux's /proc."""

import os
import re
from contextlib import suppress
from pathlib import Path


def _family(server):
    """Each one's folder in /proc, and the fields of its `stat` that follow its name."""
    everyone = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It has just ended.
            everyone[folder] = (folder / "stat").read_text().rpartition(")")[2].split()
    found = [Path(f"/proc/{server.process.pid}")]
    for parent in found:
        found += [folder for folder, fields in everyone.items() if fields[1] == parent.name]
    return {folder: everyone[folder] for folder in found}


def cpu_ms(server):
    ticks = sum(int(field) for fields in _family(server).values() for field in fields[11:15])
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


def resident_bytes(server):
    return sum(int(fields[21]) for fields in _family(server).values()) * os.sysconf("SC_PAGE_SIZE")


def peak_bytes(server):
    """Of the first process alone, since it started."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024
