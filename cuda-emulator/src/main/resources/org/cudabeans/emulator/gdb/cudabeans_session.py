"""Reads and writes the runtime's struct Session, which executor/debugger.cpp defines."""

import struct
from typing import List, Optional, Tuple

import gdb

FIELDS = [
    "stepping",
    "sought",
    "reason",
    "host_thread",
    "current",
    "threads",
    "thread_bytes",
    "context_offset",
    "kernel",
    "indices",
]
MAX_THREADS, LINES, FILTERS, FILTER_WORDS = 1024, 4096, 32, 128
ENDED = 8 * len(FIELDS)
FILTERS_OF_LINE = ENDED + MAX_THREADS
FIRST_FILTER = FILTERS_OF_LINE + 4 * LINES

Index = Tuple[int, int, int]


def read(address: int, layout: str) -> Tuple[int, ...]:
    return struct.unpack(
        layout, gdb.selected_inferior().read_memory(address, struct.calcsize(layout))
    )


def text_at(address: int) -> str:
    return str(
        gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string("utf-8", "replace")
    )


class Session:
    def __init__(self, address: int) -> None:
        self.address = address

    @staticmethod
    def find() -> Optional["Session"]:
        """There is none until the program has loaded the runtime, nor after its end."""
        try:
            alive = gdb.selected_inferior().pid != 0
            return (
                Session(int(gdb.parse_and_eval("(unsigned long) &cudabeans_session")))
                if alive
                else None
            )
        except gdb.error:
            return None

    def get(self, field: str) -> int:
        return read(self.address + 8 * FIELDS.index(field), "Q")[0]

    def set(self, field: str, value: int) -> None:
        self._write(8 * FIELDS.index(field), "Q", [value])

    def set_filters(self, of_line: List[int], filters: List[List[int]]) -> None:
        self._write(FILTERS_OF_LINE, "I", of_line)
        for number, code in enumerate(filters):
            self._write(FIRST_FILTER + 8 * FILTER_WORDS * number, "q", code)

    def _write(self, offset: int, kind: str, values: List[int]) -> None:
        gdb.selected_inferior().write_memory(
            self.address + offset, struct.pack(f"{len(values)}{kind}", *values)
        )

    def shape(self) -> Tuple[Index, Index, Index]:
        """blockIdx, blockDim and gridDim."""
        n = read(self.get("indices"), "9I")
        return (n[0], n[1], n[2]), (n[3], n[4], n[5]), (n[6], n[7], n[8])

    def running_rank(self) -> int:
        return (read(self.get("current"), "Q")[0] - self.get("threads")) // self.get("thread_bytes")

    def thread(self, rank: int) -> int:
        return self.get("threads") + rank * self.get("thread_bytes")

    def context(self, rank: int) -> int:
        """Where a waiting thread's registers are, or 0 if it has not started."""
        return read(self.thread(rank) + self.get("context_offset"), "Q")[0]

    def has_ended(self, rank: int) -> bool:
        return read(self.address + ENDED + rank, "B")[0] != 0
