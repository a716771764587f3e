"""Teaches gdb about the emulator's CUDA threads. Load it with "gdb -x"."""

import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import cudabeans_commands  # noqa: E402

cudabeans_commands.install()
