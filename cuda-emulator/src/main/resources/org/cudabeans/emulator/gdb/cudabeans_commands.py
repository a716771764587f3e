"""The command "cuda", which takes what cuda-gdb's does, and the hooks on gdb's own commands."""

import re
from typing import Any, Dict, List, Optional

import gdb

import cudabeans_stacks
from cudabeans_control import before_resuming, control, focused_rank, reason_of, seek
from cudabeans_session import Index, Session, text_at
from cudabeans_stacks import loan, users_frame

LANES = 32
PART = re.compile(r"\s*(kernel|block|thread|warp|lane)\b\s*(\([\d\s,]*\)|\d+(?:\s*,\s*\d+)*)?,?")
STEPPING_COMMANDS = ["next", "step", "finish", "until", "advance", "nexti", "stepi"]

# As in device/contract.h.
DEVICE_START, DEVICE_SPAN, VIEW_DISTANCE = 0x3000_0000_0000, 1 << 38, 1 << 44


def index_of(number: int, size: Index) -> Index:
    return number % size[0], number // size[0] % size[1], number // size[0] // size[1]


def number_of(index: Index, size: Index) -> int:
    return (index[2] * size[1] + index[1]) * size[0] + index[0]


def text_of(index: Index) -> str:
    return "(%d,%d,%d)" % index


def moved(index: Index, given: List[int], size: Index, what: str) -> Index:
    wanted = given + list(index)[len(given) :]
    if len(wanted) > 3 or any(number >= limit for number, limit in zip(wanted, size)):
        raise gdb.GdbError(f"There is no such {what}: the size is {text_of(size)}.")
    return wanted[0], wanted[1], wanted[2]


class Cuda(gdb.Command):  # type: ignore
    """Show or change the CUDA thread in focus.

    Usage: cuda [kernel] [block [X,Y,Z]] [thread [X,Y,Z]] [warp] [lane [N]]
    To reach a thread that has not started, the program runs on until it does."""

    def __init__(self) -> None:
        super().__init__("cuda", gdb.COMMAND_RUNNING)

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        if PART.sub("", argument).strip():
            raise gdb.GdbError(
                'Usage: cuda [block [X,Y,Z]] [thread [X,Y,Z]] [lane [N]], as in "cuda thread 3".'
            )
        parts = {
            name: [int(n) for n in re.findall(r"\d+", numbers)]
            for name, numbers in PART.findall(argument)
        }
        session = Session.find()
        rank = focused_rank(session)
        if session is None or rank is None:
            raise gdb.GdbError("Focus is not set on any active CUDA kernel.")
        if any(parts.values()):
            switch(session, rank, parts)
        else:
            print(describe(session, rank, list(parts) or ["kernel", "block", "thread"]))


def describe(session: Session, rank: int, names: List[str]) -> str:
    block, size, _ = session.shape()
    symbol = text_at(session.get("kernel"))
    kernel = (
        gdb.execute(f"demangle -l c++ -- {symbol}", to_string=True).strip()
        if "kernel" in names and symbol.startswith("_Z")
        else symbol
    )
    values = {
        "kernel": kernel,
        "block": text_of(block),
        "thread": text_of(index_of(rank, size)),
        "warp": rank // LANES,
        "lane": rank % LANES,
    }
    return ", ".join(f"{name} {values[name]}" for name in names)


def switch(session: Session, rank: int, parts: Dict[str, List[int]]) -> None:
    block, size, grid = session.shape()
    threads = size[0] * size[1] * size[2]
    wanted_block = moved(block, parts.get("block", []), grid, "block")
    wanted = number_of(moved(index_of(rank, size), parts.get("thread", []), size, "thread"), size)
    warp, lane = (parts.get("warp") or [wanted // LANES])[0], (
        parts.get("lane") or [wanted % LANES]
    )[0]
    wanted = warp * LANES + lane
    if lane >= LANES or wanted >= threads:
        raise gdb.GdbError("There is no such lane.")
    name = f"block {text_of(wanted_block)}, thread {text_of(index_of(wanted, size))}"
    ahead = number_of(wanted_block, grid) - number_of(block, grid)
    if ahead < 0 or ahead == 0 and session.has_ended(wanted):
        raise gdb.GdbError(f"The emulator has already run {name} to its end.")
    if ahead == 0 and wanted == session.running_rank():
        loan.end()
    elif ahead == 0 and session.context(wanted):
        loan.begin(wanted, session.context(wanted))
    elif parts.get("lane"):
        raise gdb.GdbError("That lane has not started.")
    else:
        print(f"[Running on until {name} starts]")
        seek(session, number_of(wanted_block, grid) * threads + wanted)
        return
    print(f"[Switching focus to CUDA {name}]")
    frame = users_frame()
    if frame is not None:
        frame.select()
        gdb.execute("frame")


class Prepare(gdb.Command):  # type: ignore
    """Tell the emulator how the program is about to go on: "step" or "continue"."""

    def __init__(self) -> None:
        super().__init__("cuda-prepare", gdb.COMMAND_OBSCURE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        before_resuming(argument == "step")


class Reason(gdb.Command):  # type: ignore
    """Say why the emulator stopped the program, if it did."""

    def __init__(self) -> None:
        super().__init__("cuda-reason", gdb.COMMAND_OBSCURE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        session = Session.find()
        print(reason_of(session) if session else "")


class Load(gdb.Command):  # type: ignore
    """Start the program as far as main and end it, so that gdb knows its kernels before "run"."""

    def __init__(self) -> None:
        super().__init__("cuda-load", gdb.COMMAND_OBSCURE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        arguments = gdb.parameter("args")
        main = gdb.Breakpoint("main", internal=True)
        main.silent = True
        try:
            gdb.execute("run </dev/null >/dev/null", to_string=True)
            if gdb.selected_inferior().pid != 0:
                gdb.execute("with confirm off -- kill", to_string=True)
        finally:
            main.delete()
            gdb.execute(f"set args {arguments}")


class Writable(gdb.Function):  # type: ignore
    """The same object where gdb can write it, as in "set var $writable(out[3]) = 1"."""

    def __init__(self) -> None:
        super().__init__("writable")

    def invoke(self, value: Any) -> Any:
        address: Optional[int] = None if value.address is None else int(value.address)
        if address is None or not 0 <= address - DEVICE_START < DEVICE_SPAN:
            return value
        return gdb.Value(address - VIEW_DISTANCE).cast(value.type.pointer()).dereference()


def install() -> None:
    cudabeans_stacks.install()
    for command in (Cuda, Prepare, Reason, Load, Writable):
        command()
    gdb.events.new_objfile.connect(control.on_library)
    gdb.events.stop.connect(control.on_stop)
    gdb.events.exited.connect(lambda event: loan.end())
    for name in STEPPING_COMMANDS + ["continue"]:
        gdb.execute(
            f"define hook-{name}\ncuda-prepare {'continue' if name == 'continue' else 'step'}\nend"
        )
    gdb.execute("set environment CUDABEANS_DEBUG=1")
    # The runtime explains these itself, and then stops.
    gdb.execute("handle SIGSEGV nostop noprint pass", to_string=True)
    gdb.execute("set breakpoint pending on")
    gdb.execute("set print thread-events off")
    gdb.execute("set print inferior-events off")
