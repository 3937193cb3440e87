"""Calls a Python function, as process/driver.rs describes.

The arguments are the file, an expression for the function, the number of its
parameters, and "n" or "players" for the first of them.
"""

from __future__ import annotations

import builtins
import importlib
import io
import os
import sys
import time
import types

# LeetCode imports these modules, and every name in them.
SUPPLIED = [
    "typing",
    "collections",
    "itertools",
    "functools",
    "heapq",
    "bisect",
    "math",
]


class ListNode:
    """LeetCode supplies this class."""

    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def load(path: str) -> dict[str, object]:
    """Runs the file as a module, so that its `if __name__` block does not run."""
    supplied: dict[str, object] = {"ListNode": ListNode, "sys": sys}
    for name in SUPPLIED:
        supplied[name] = library = importlib.import_module(name)
        supplied.update(vars(library))
    for name, value in supplied.items():
        vars(builtins).setdefault(name, value)
    sys.path[0] = os.path.dirname(path)
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec")
    exec(code, vars(module))  # noqa: S102 - To run the file is the whole job.
    return vars(module)


def text(value: object) -> str:
    """An object that shows only its address is no answer."""
    if isinstance(value, types.GeneratorType):
        value = list(value)
    return "" if value is None or " object at 0x" in str(value) else str(value)


def main() -> None:
    path, expression, parameters, takes = sys.argv[1:]
    cases, sys.stdin, sys.argv = sys.stdin, io.StringIO(), [path]
    out, sys.stdout = sys.stdout, io.StringIO()
    names = load(path)
    sys.stdout = out
    for line in cases:
        n, k, first = map(int, line.split())
        values = [list(range(first, first + n)) if takes == "players" else n, k]
        # A method is evaluated for each case, so that it gets a new object.
        function = eval(expression, names)
        started = time.perf_counter()
        returned = function(*values[: int(parameters)])
        nanos = round(1e9 * (time.perf_counter() - started))
        out.write(f"\n@circle:returned {text(returned)}")
        out.write(f"\n@circle:time {nanos}\n@circle:end")
        out.flush()


def crash(error: BaseException) -> None:
    """Prints the error without the driver's part of the stack."""
    stack = error.__traceback__
    while stack and stack.tb_frame.f_code.co_filename == __file__:
        stack = stack.tb_next
    sys.excepthook(type(error), error.with_traceback(stack), stack)
    sys.exit(1)


try:
    main()
except Exception as thrown:  # noqa: BLE001 - The code may raise anything.
    crash(thrown)
