"""Calls Python code, as process/driver.rs describes.

The arguments are the file, and `function` if a bare function is called. An
address is the names of the classes around a class or a function, and then its
own name, with dots between them.
"""

from __future__ import annotations

import array
import builtins
import collections
import importlib
import io
import itertools
import json
import os
import sys
import time
import types

# Importing `typing` would make each start slower.
TYPE_CHECKING = False
if TYPE_CHECKING:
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
ARRAYS: list[type] = [list, tuple, bytes, bytearray, array.array]
COLLECTIONS: list[type] = [collections.deque, set, frozenset, dict]
MOST_SHOWN = 64
ALARM_SECONDS = 0.1
OUT = sys.stdout
# To search a class for a method takes longer than most calls do.
METHODS: dict[tuple[type, str], list[str]] = {}


class ListNode:
    """LeetCode supplies this class."""

    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def supply_names() -> None:
    supplied: dict[str, object] = {"ListNode": ListNode, "sys": sys}
    for name in SUPPLIED:
        supplied[name] = library = importlib.import_module(name)
        supplied.update(vars(library))
    for name, value in supplied.items():
        vars(builtins).setdefault(name, value)


def load(code: types.CodeType) -> types.ModuleType:
    """Runs the file as a module, so that its `if __name__` block does not run."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = code.co_filename
    # What the file prints as it loads is not part of any answer.
    sys.stdout = io.StringIO()
    exec(code, vars(module))  # noqa: S102 - To run the file is the whole job.
    sys.stdout = OUT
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
    is_address = text == object.__repr__(value)
    return {"type": type(value).__name__} if is_address else text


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
    key = type(target), wanted
    if key not in METHODS:
        name = wanted.lower()
        found = [it for it in dir(target) if it.replace("_", "").lower() == name]
        METHODS[key] = sorted(found, key=lambda it: it.startswith("_"))
    for name in METHODS[key]:
        if callable(getattr(type(target), name, None)):
            return getattr(target, name)
    missing(f"method {wanted}()")


def member(target: object, value: str) -> object:
    """Finds the node that holds `value`."""
    seen: dict[int, object] = {}
    snapshot(target, seen)
    for node in seen.values():
        if any(it in (value, int(value)) for it in plain_fields(node)):
            return node
    raise LookupError("there is no such node")


def plain_fields(target: object) -> list[object]:
    return [it for it in fields_of(target).values() if type(it) in (int, str)]


def in_form(module: object, target: object, word: str) -> object:
    if word[0] == "a":
        return [int(number) for number in word[1:].split(",")]
    if word[0] == "m":
        return member(target, word[1:])
    if word[0] != "n":
        return word[1:] if word[0] == "t" else int(word[1:])
    for name, kind in [*vars(module).items(), *vars(type(target)).items()]:
        if (
            isinstance(kind, type)
            and kind is not type(target)
            and "nod" in name.lower()
        ):
            return kind(int(word[1:]))
    raise LookupError("there is no class of nodes")


def call_exactly(module: object, target: object, verb: str, words: list[str]) -> None:
    typed = words.pop()[1:].split(",") if words[-1][0] == "<" else []
    sys.stdin = io.StringIO("".join(word + "\n" for word in typed))
    try:
        arguments = [in_form(module, target, word) for word in words[1:]]
        started = time.perf_counter()
        returned = getattr(target, words[0])
        if not isinstance(getattr(type(target), words[0], None), property):
            returned = returned(*arguments)
        nanos = round(1e9 * (time.perf_counter() - started))
        # The text of a node or a list is the work of another method.
        is_own = hasattr(returned, "__dict__") or hasattr(returned, "__slots__")
        value = {"type": ""} if is_own else plain(returned)
    except Exception as error:
        if verb == "do":
            raise
        fields: dict[str, object] = {"threw": type(error).__name__}
    else:
        fields = {"nanos": nanos, **({} if value is None else {"returned": value})}
    has_misread = fields.get("threw") == "EOFError" or sys.stdin.read()
    reply({"threw": "Input"} if has_misread else fields)


def is_record(value: object) -> bool:
    """A dictionary with names as its keys is used as an object is."""
    return type(value) is dict and {type(key) for key in value} == {str}


def fields_of(target: object) -> dict[str, object]:
    """Reads the fields directly, so that no property of the code runs."""
    fields: dict[str, object] = {}
    if type(target) is dict and is_record(target):
        fields.update(target)
    elif issubclass(type(target), list):
        fields["self"] = list.copy(target)  # type: ignore[arg-type]
    for kind in reversed(type(target).__mro__[:-1]):
        for name, part in vars(kind).items():
            if type(part) is types.MemberDescriptorType or name == "__dict__":
                try:
                    value = part.__get__(target)
                except AttributeError:
                    continue
                fields.update(value if name == "__dict__" else {name: value})
            elif not (callable(part) or hasattr(type(part), "__get__")):
                fields.setdefault(name, part)
    return {
        name[max(name.find("__"), 0) :]: value
        for name, value in fields.items()
        if not name.endswith("__") and not name.startswith("_abc_")
    }


def snapshot(root: object, seen: dict[int, object]) -> list[object]:
    """`seen` keeps each object alive, so that no other gets its number."""
    found = [root]

    def held(value: Any, may_have_items: bool = True) -> object:
        kind = type(value)
        if value is None or kind in (bool, str) or (kind is int and abs(value) < 2**63):
            return value
        if kind in ARRAYS + COLLECTIONS and may_have_items and not is_record(value):
            values = value.values() if kind is dict else value
            items = [held(item, False) for item in itertools.islice(values, MOST_SHOWN)]
            if kind in ARRAYS:
                return items
            return {"collection": items, "linked": kind is collections.deque}
        is_standard = kind.__module__ in ("builtins", "collections")
        if not fields_of(value) or (is_standard and not is_record(value)):
            return {"why": "unknown"}
        if all(value is not other for other in found):
            found.append(value)
        seen[id(value)] = value
        return {"to": id(value)}

    return [
        {
            "id": id(target),
            "class": type(target).__name__,
            "fields": [(name, held(it)) for name, it in fields_of(target).items()],
        }
        for target in itertools.islice(found, MOST_SHOWN)
    ]


def set_alarm() -> None:
    import _thread

    code = _thread.get_ident()

    def ring() -> None:
        time.sleep(ALARM_SECONDS)
        stack, frame = "", sys._current_frames().get(code)
        while frame:
            stack = f'"{frame.f_code.co_filename}", line {frame.f_lineno}\n{stack}'
            frame = frame.f_back
        reply({"stack": stack})
        os._exit(1)

    reply({})
    _thread.start_new_thread(ring, ())


def obey(module: object, address: str, calls: list[str]) -> None:
    *owners, name = address.split(".")
    objects: dict[str, object] = {}
    seen: dict[int, object] = {}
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
        elif verb in ("try", "do"):
            call_exactly(module, objects["0"], verb, words)
        elif verb == "nodes":
            reply({"nodes": snapshot(objects[words[0]], seen)})
        elif verb == "alarm":
            set_alarm()
        elif verb == "text":
            target = objects[words[0]]
            kinds = type(target).__mro__[:-1]
            if not any({"__str__", "__repr__"} & set(vars(kind)) for kind in kinds):
                missing("method __str__()")
            invoke(target.__str__, [])
        else:
            invoke(method(objects[words[0]], words[1]), words[2:])


def end_case() -> None:
    OUT.write("\n@circle:end")
    OUT.flush()


def main() -> None:
    if sys.argv[2:] == ["function"]:
        supply_names()
    cases, sys.stdin, sys.argv = sys.stdin, io.StringIO(), sys.argv[1:2]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], encoding="utf-8") as file:
        code = compile(file.read(), sys.argv[0], "exec", dont_inherit=True)
    module = load(code)
    end_case()
    for line in cases:
        address, *calls = line.split("\t")
        for stream in (OUT, sys.stderr):
            # With nodes the prints may be shown, so they must keep their order.
            if "\tnodes " in line and isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(line_buffering=True)
        # Any list may keep its nodes in its class, so it gets a new class each time.
        try:
            obey(load(code) if "\ttry " in line else module, address, calls)
        except (AttributeError, LookupError, NameError, TypeError) as error:
            if "\tnew " not in line:
                raise
            reply({"crash": report(error)})
        end_case()


def is_ours(frame: types.FrameType) -> bool:
    owner = type(frame.f_locals.get("self")).__name__
    return frame.f_code.co_filename == __file__ or owner == "CircleHolder"


def report(error: BaseException) -> str:
    """Leaves out the driver's part of the stack."""
    stack = error.__traceback__
    while stack and is_ours(stack.tb_frame):
        stack = stack.tb_next
    errors, text = sys.stderr, io.StringIO()
    sys.stderr = text
    sys.excepthook(type(error), error.with_traceback(stack), stack)
    sys.stderr = errors
    return text.getvalue()


try:
    main()
except Exception as thrown:  # noqa: BLE001 - The code may raise anything.
    OUT.flush()
    sys.exit(report(thrown).rstrip())
