"""Keeps the runtime in step with gdb: which threads may stop, and which one is being followed."""

import re
from typing import Any, List, Optional, Tuple

import gdb

from cudabeans_filters import END, filter_for
from cudabeans_session import FILTERS, LINES, Session, text_at
from cudabeans_stacks import is_hidden, is_kernel_code, loan, place_of, users_frame

LOCATION = re.compile(r"^(\d+(?:\.\d+)?) .*\s(y|n|N\*)\s+(0x[0-9a-f]+)", re.MULTILINE)

# Stands in for a thread, so that none stops.
NO_THREAD = 1


def update_filters(session: Session) -> None:
    of_line = [0] * LINES
    filters = [[END]]
    for point in gdb.breakpoints():
        if not (point.visible and point.enabled and point.type == gdb.BP_BREAKPOINT):
            continue
        code = filter_for(point.condition)
        if code not in filters and len(filters) < FILTERS:
            filters.append(code)
        for pc in kernel_locations(point):
            of_line[gdb.find_pc_line(pc).line % LINES] |= 1 << (
                filters.index(code) if code in filters else 0
            )
    session.set_filters(of_line, filters)


def kernel_locations(point: Any) -> List[int]:
    """Also moves the breakpoint from the host's stub of a kernel, which has its name and lines.

    gdb hands on whether a location is enabled to any new one in a function of the same name.
    """
    listing = gdb.execute(f"info breakpoints {point.number}", to_string=True)
    locations = [(number, state, int(pc, 16)) for number, state, pc in LOCATION.findall(listing)]
    on_device = [pc for _, _, pc in locations if is_kernel_code(pc)]
    functions = {function_at(pc) for pc in on_device}
    for number, state, pc in locations:
        if pc not in on_device:
            if state == "y" and function_at(pc) in functions:
                gdb.execute(f"disable {number}")
        elif state == "N*":
            gdb.execute(f"condition -force {point.number} {point.condition}", to_string=True)
        elif state == "n":
            gdb.execute(f"enable {number}")
    return on_device


def function_at(pc: int) -> Optional[str]:
    block = gdb.block_for_pc(pc)
    while block is not None and block.function is None:
        block = block.superblock
    return None if block is None else str(block.function.linkage_name)


def focused_rank(session: Optional[Session]) -> Optional[int]:
    """That of the CUDA thread in focus, if the selected host thread is inside a kernel."""
    if session is None or session.get("host_thread") != gdb.selected_thread().ptid[1]:
        return None
    return session.running_rank() if loan.rank is None else loan.rank


def before_resuming(stepping: bool) -> None:
    session = Session.find()
    if session is None or control.steering:
        return
    update_filters(session)
    rank = focused_rank(session) if stepping else None
    frame = None if rank is None else users_frame()
    goal = None if frame is None or not is_hidden(gdb.newest_frame()) else place_of(frame)
    loan.end()
    thread = 0 if rank is None else session.thread(rank)
    if goal is not None:
        session.set("stepping", thread)
        run_until(goal)
    session.set("stepping", thread)


def run_until(place: Tuple[int, int]) -> None:
    """Lets a thread that waits inside the runtime come back to its own code."""
    arrival = Arrival(place)
    control.quiet = True
    try:
        go_on()
    finally:
        control.quiet = False
        arrived = arrival.hit_count > 0
        arrival.delete()
    if not arrived:
        raise gdb.GdbError("The thread did not get as far as its next statement.")


def seek(session: Session, number: int) -> None:
    loan.end()
    session.set("sought", number + 1)
    session.set("stepping", NO_THREAD)
    go_on()


def go_on() -> None:
    control.steering = True
    try:
        gdb.execute("continue")
    finally:
        control.steering = False


class Arrival(gdb.Breakpoint):  # type: ignore
    def __init__(self, place: Tuple[int, int]) -> None:
        super().__init__(f"*{place[0]:#x}", internal=True)
        self.place = place
        self.silent = True

    def stop(self) -> bool:
        return place_of(gdb.newest_frame()) == self.place


class Hook(gdb.Breakpoint):  # type: ignore
    """A function that the runtime calls for the debugger's sake."""

    def __init__(self, function: str, stops: bool) -> None:
        super().__init__(function, internal=True)
        self.stops = stops
        self.silent = True

    def stop(self) -> bool:
        session = Session.find()
        if session is not None and not self.stops:
            update_filters(session)
        return self.stops


class Control:
    def __init__(self) -> None:
        self.steering = False  # the program goes on because this script says so
        self.quiet = False
        self.hooks: List[Hook] = []

    def on_library(self, event: Any) -> None:
        if not self.hooks and "libcudabeans-runtime" in event.new_objfile.filename:
            self.hooks = [Hook("cudabeans_stop", True), Hook("cudabeans_kernels_loaded", False)]

    def on_stop(self, event: Any) -> None:
        loan.end()
        session = Session.find()
        if session is None or self.quiet:
            return
        session.set("stepping", 0)
        session.set("sought", 0)
        paused = isinstance(event, gdb.SignalEvent) and event.stop_signal == "SIGINT"
        if paused:
            enter_kernel(session)
        if reason_of(session):
            print(reason_of(session))
        frame = users_frame() if paused or session.get("reason") else None
        if frame is not None:
            frame.select()
            gdb.execute("frame")


def reason_of(session: Session) -> str:
    return text_at(session.get("reason")) if session.get("reason") else ""


def enter_kernel(session: Session) -> None:
    """After a pause, a running kernel is of more interest than the host that waits for it."""
    for thread in gdb.selected_inferior().threads():
        if thread.ptid[1] == session.get("host_thread"):
            thread.switch()
            rank = session.running_rank()
            # In the middle of a switch, or while the block waits, the stack is no CUDA thread's.
            frame = users_frame()
            if (frame is None or not is_kernel_code(frame.pc())) and session.context(rank):
                loan.begin(rank, session.context(rank))


control = Control()
