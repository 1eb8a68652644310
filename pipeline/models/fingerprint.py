"""The revision of a function or an object that the caller passes in, which has no file of its own to hash."""

import hashlib
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType

from wearbench.pipeline.models.user_code import file_of, is_the_users

_SET_BY_PYTHON = ("__firstlineno__", "__slotnames__")


def fingerprint(model: object) -> str:
    """A hash of the model's code, and of the user's other code and plain values that it refers to.

    Lists and sets are left out, since they mostly hold what it has been asked so far.
    """
    digest, waiting = hashlib.sha256(), [model]
    seen: dict[int, object] = {}
    while waiting:
        one = waiting.pop()
        if isinstance(one, str | bytes | int | float | None):
            digest.update(repr(one).encode(errors="replace"))
        elif id(one) not in seen:
            seen[id(one)] = one
            waiting += _parts(one)
    return digest.hexdigest()[:40]


def _parts(one: object) -> Iterable[object]:
    match one:
        case tuple():
            return one
        case dict():
            return one.items()
        case CodeType():
            return one.co_code, one.co_consts, one.co_names
        case MethodType():
            return one.__func__, one.__self__
        case partial():
            return one.func, one.args, one.keywords
        case ModuleType():
            return [file.read_bytes()] if is_the_users(one) and (file := file_of(one)) else []
    if (module := sys.modules.get(getattr(one, "__module__", None) or "")) and not is_the_users(module):
        return ()
    if isinstance(one, FunctionType):
        used_globals = map(one.__globals__.get, _names(one.__code__))
        return one.__code__, one.__defaults__, one.__kwdefaults__, *_enclosed(one), *used_globals
    own = {name: value for name, value in getattr(one, "__dict__", {}).items() if name not in _SET_BY_PYTHON}
    return own, one.__bases__ if isinstance(one, type) else type(one)


def _enclosed(function: FunctionType) -> Iterable[object]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable is not set yet.
            yield cell.cell_contents


def _names(code: CodeType) -> list[str]:
    return [*code.co_names, *(name for one in code.co_consts if isinstance(one, CodeType) for name in _names(one))]
