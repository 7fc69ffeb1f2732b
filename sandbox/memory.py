"""How much memory a process holds."""

import mmap
import os
import re
import sys
from pathlib import Path


class MemoryGauge:
    """Address space in bytes, or 0 after its end. Other systems than Linux tell resident memory."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.statm = os.open(f"/proc/{pid}/statm", os.O_RDONLY) if sys.platform == "linux" else None

    def now(self) -> int:
        if self.statm is not None:
            return int(os.pread(self.statm, 32, 0).split()[0]) * mmap.PAGESIZE
        import psutil

        try:
            return psutil.Process(self.pid).memory_info().rss
        except psutil.Error:
            return 0

    def peak(self) -> int:
        if self.statm is None:
            return self.now()
        found = re.search(rb"VmPeak:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_bytes())
        return 1024 * int(found[1]) if found else 0

    def close(self) -> None:
        if self.statm is not None:
            os.close(self.statm)


def own_address_space() -> int:
    gauge = MemoryGauge(os.getpid())
    size = gauge.now()
    gauge.close()
    return size
