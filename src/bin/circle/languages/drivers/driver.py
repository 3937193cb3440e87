"""Calls Python code, as process/driver.rs describes.

The argument is the file. An address is the names of the classes around a class
or a function, and then its own name, with dots between them.
"""

from __future__ import annotations

import builtins
import importlib
import io
import json
import os
import sys
import time
import types
from typing import Any, NoReturn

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
OUT = sys.stdout


class ListNode:
    """LeetCode supplies this class."""

    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def load(path: str) -> types.ModuleType:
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
    return module


def reply(fields: dict[str, object]) -> None:
    OUT.write(f"\n@circle:{json.dumps(fields)}\n")
    OUT.flush()


def missing(what: str) -> NoReturn:
    reply({"missing": what})
    sys.exit(1)


def plain(value: object) -> object:
    """Returns `value` in a form that JSON has."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, (list, tuple, types.GeneratorType)):
        return [plain(item) for item in value]
    text = str(value)
    # An object without a text of its own shows only its address.
    return {"type": type(value).__name__} if " object at 0x" in text else text


def argument(word: str) -> object:
    first, _, count = word.partition(":")
    return list(range(int(first), int(first) + int(count))) if count else int(first)


def invoke(function: Any, words: list[str]) -> None:
    arguments = [argument(word) for word in words]
    started = time.perf_counter()
    returned = function(*arguments)
    fields: dict[str, object] = {"nanos": round(1e9 * (time.perf_counter() - started))}
    if returned is not None:
        fields["returned"] = plain(returned)
    reply(fields)


def method(target: object, wanted: str) -> Any:
    """Letter case and underscores do not matter, but a public name comes first."""
    names = [it for it in dir(target) if it.replace("_", "").lower() == wanted.lower()]
    for name in sorted(names, key=lambda it: it.startswith("_")):
        if callable(getattr(type(target), name, None)):
            return getattr(target, name)
    missing(f"method {wanted}()")


def obey(module: object, address: str, calls: list[str]) -> None:
    *owners, name = address.split(".")
    objects: dict[str, object] = {}
    for verb, *words in map(str.split, calls):
        owner: Any = module
        for outer in owners:
            # A function that is a method gets a new object for each call.
            owner = getattr(owner, outer)
            owner = owner() if verb == "function" else owner
        if verb == "function":
            invoke(getattr(owner, name), words)
        elif verb == "new":
            objects[words[0]] = getattr(owner, name)(*map(argument, words[1:]))
            reply({})
        elif verb == "text":
            target = objects[words[0]]
            kinds = type(target).__mro__[:-1]
            if not any({"__str__", "__repr__"} & set(vars(kind)) for kind in kinds):
                missing("method __str__()")
            invoke(target.__str__, [])
        else:
            invoke(method(objects[words[0]], words[1]), words[2:])


def main() -> None:
    cases, sys.stdin, sys.argv = sys.stdin, io.StringIO(), sys.argv[1:]
    # What the file prints as it loads is not part of any answer.
    sys.stdout = io.StringIO()
    module = load(sys.argv[0])
    sys.stdout = OUT
    for line in cases:
        address, *calls = line.split("\t")
        obey(module, address, calls)
        OUT.write("\n@circle:end")
        OUT.flush()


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
