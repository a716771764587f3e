"""Shows the stack of any CUDA thread of the block, without the frames that are the emulator's."""

from collections import namedtuple
from typing import Any, Iterator, Optional, Tuple

import gdb
import gdb.unwinder
from gdb.FrameDecorator import FrameDecorator

from cudabeans_session import read

# What executor/fiber.cpp pushes, and how many bytes that takes.
X86_64 = (["r15", "r14", "r13", "r12", "rbx", "rbp", "pc"], 56)
AARCH64 = ([f"x{number}" for number in range(19, 30)] + ["pc"], 160)

FrameId = namedtuple("FrameId", ["sp", "pc"])


def is_kernel_code(pc: int) -> bool:
    return "/kernels/" in (gdb.solib_name(pc) or "")


def place_of(frame: Any) -> Tuple[int, int]:
    return int(frame.read_register("pc")), int(frame.read_register("sp"))


class Loan(gdb.unwinder.Unwinder):  # type: ignore
    """Passes a waiting thread off as the real innermost frame's caller. No register changes."""

    def __init__(self) -> None:
        super().__init__("cudabeans")
        self.rank: Optional[int] = None
        self.real: Optional[Tuple[int, int]] = None
        self.context = 0

    def begin(self, rank: int, context: int) -> None:
        self.end()
        self.real = place_of(gdb.newest_frame())
        self.rank, self.context = rank, context
        gdb.invalidate_cached_frames()

    def end(self) -> None:
        if self.rank is not None:
            self.rank = self.real = None
            gdb.invalidate_cached_frames()

    def __call__(self, pending: Any) -> Any:
        if self.real is None or place_of(pending) != self.real:
            return None
        names, size = AARCH64 if "aarch64" in pending.architecture().name() else X86_64

        def value(name: str, number: int) -> Any:
            return gdb.Value(number).cast(pending.read_register(name).type)

        caller = pending.create_unwind_info(
            FrameId(value("sp", self.context), pending.read_register("pc"))
        )
        for name, saved in zip(names, read(self.context, f"{len(names)}Q")):
            caller.add_saved_register(name, value(name, saved))
        caller.add_saved_register("sp", value("sp", self.context + size))
        return caller


loan = Loan()


def is_hidden(frame: Any) -> bool:
    if loan.real is not None and place_of(frame) == loan.real or frame.type() == gdb.SIGTRAMP_FRAME:
        return True
    if is_kernel_code(frame.pc()):
        return frame.function() is None
    return "libcudabeans-runtime" in (gdb.solib_name(frame.pc()) or "")


def users_frame() -> Any:
    """The innermost one that has a source line, if any has."""
    frame = gdb.newest_frame()
    while frame is not None and (is_hidden(frame) or frame.find_sal().symtab is None):
        frame = frame.older()
    return frame


class WithFullPath(FrameDecorator):  # type: ignore
    """Through a filter, the machine interface gives only this name of a frame's file."""

    def filename(self) -> Any:
        source = self.inferior_frame().find_sal().symtab
        return super().filename() if source is None else source.fullname()


class Hiding:
    name = "cudabeans"
    priority = 100
    enabled = True

    def filter(self, frames: Iterator[Any]) -> Iterator[Any]:
        return (WithFullPath(frame) for frame in frames if not is_hidden(frame.inferior_frame()))


def install() -> None:
    gdb.unwinder.register_unwinder(None, loan, replace=True)
    gdb.frame_filters[Hiding.name] = Hiding()
