"""Turns a breakpoint's condition into a filter that the runtime applies to each thread.

A filter lets through at least the threads that meet the condition; gdb still tests those.
"""

import re
from typing import List, Optional

# Instructions, numbered as in executor/debugger.cpp.
END, NUMBER, INDEX = 0, 1, 2
OPERATORS = ["+", "-", "*", "/", "%", ">>", "&", "==", "!=", "<", "<=", ">", ">=", "&&", "||"]
FIRST_OPERATOR = 3
MAX_WORDS = 128

# From the loosest to the tightest.
LEVELS = [
    ["||"],
    ["&&"],
    ["|"],
    ["^"],
    ["&"],
    ["==", "!="],
    ["<", "<=", ">", ">="],
    ["<<", ">>"],
    ["+", "-"],
    ["*", "/", "%"],
]
VECTORS = ["threadIdx", "blockIdx", "blockDim", "gridDim"]
TOKEN = re.compile(r"[\w.$]+|->|&&|\|\||<<|>>|[<>=!]=|\S")

# None stands for something that depends on more than the thread's indices.
Code = Optional[List[int]]


def filter_for(condition: Optional[str]) -> List[int]:
    tokens = TOKEN.findall(condition or "")
    simple = not {"?", ",", "=", '"', "'"} & set(tokens)
    code = _compile(tokens, 0, True) if simple else None
    return code + [END] if code and len(code) < MAX_WORDS else [END]


def _compile(tokens: List[str], level: int, may_widen: bool) -> Code:
    if level == len(LEVELS):
        return _operand(tokens, may_widen)
    at = _last_operator(tokens, LEVELS[level])
    if at is None:
        return _compile(tokens, level + 1, may_widen)
    operator = tokens[at]
    logical = may_widen and operator in ("&&", "||")
    left = _compile(tokens[:at], level, logical)
    right = _compile(tokens[at + 1 :], level + 1, logical)
    if left and right and operator in OPERATORS:
        return left + right + [FIRST_OPERATOR + OPERATORS.index(operator)]
    return (left or right) if logical and operator == "&&" else None


def _last_operator(tokens: List[str], wanted: List[str]) -> Optional[int]:
    depth = 0
    for at in reversed(range(len(tokens))):
        depth += (tokens[at] in ")]") - (tokens[at] in "([")
        if depth == 0 and tokens[at] in wanted:
            return at
    return None


def _operand(tokens: List[str], may_widen: bool) -> Code:
    if len(tokens) > 2 and tokens[0] == "(" and _closing(tokens) == len(tokens) - 1:
        return _compile(tokens[1:-1], 0, may_widen)
    text = " ".join(tokens)
    if re.fullmatch(r"0|[1-9]\d{0,9}|0x[0-9a-fA-F]{1,8}", text):
        return [NUMBER, int(text, 0)]
    vector, _, axis = text.partition(".")
    if vector in VECTORS and axis in ("x", "y", "z"):
        return [INDEX, 3 * VECTORS.index(vector) + "xyz".index(axis)]
    return None


def _closing(tokens: List[str]) -> int:
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if depth == 0:
            return at
    return -1
