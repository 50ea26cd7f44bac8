"""A hash that changes with a function's code, so that a journal does not outlive an edit.

It covers the function, its defaults and closure, and what it names among its globals: data, and the
user's own functions, classes and modules. Installed packages count by name and version. Files that
a rule reads do not count.
"""

import hashlib
import inspect
import pickle
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType

_INSTALLED = tuple(sysconfig.get_path(it) for it in ("stdlib", "purelib", "platlib"))


def fingerprint(function: object) -> str:
    parts = "\0".join(_parts(function, (), {}))
    return hashlib.sha256(parts.encode(errors="backslashreplace")).hexdigest()


def _installed(name: str | None) -> bool:
    module = sys.modules.get(name or "")
    if module is None or name == "__main__":
        return False
    path = getattr(module, "__file__", None)
    if path is None:
        return name in sys.builtin_module_names
    return module.__name__.partition(".")[0] == __package__ or path.startswith(_INSTALLED)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _parts(it: object, names: tuple[str, ...], seen: dict[object, object]) -> Iterator[str]:
    """`names` are those in the code that refers to it, which tell what it uses of a module."""
    yield type(it).__qualname__
    if it is None or isinstance(it, (str, bytes, int, float, complex, range)):
        yield repr(it)
        return
    key = (id(it), names if isinstance(it, ModuleType) else ())
    if key in seen:
        return
    # Keeping it keeps its id from going to another.
    seen[key] = it
    inner: list[object]
    match it:
        case set() | frozenset():
            inner = [*sorted(map(fingerprint, it))]
        case list() | tuple():
            inner = [len(it), *it]
        case dict():
            inner = [len(it), *it.keys(), *it.values()]
        case CodeType():
            inner = [it.co_code, it.co_exceptiontable, *it.co_names, *it.co_consts]
        case FunctionType():
            inner = [it.__code__, it.__defaults__, it.__kwdefaults__]
            for cell in it.__closure__ or ():
                with suppress(ValueError):
                    inner.append(cell.cell_contents)
            if not _installed(it.__globals__.get("__name__")):
                names = tuple(_names(it.__code__))
                inner += [it.__globals__[name] for name in names if name in it.__globals__]
        case ModuleType() if _installed(it.__name__):
            inner = [it.__name__, vars(it).get("__version__")]
        case ModuleType():
            inner = [vars(it)[name] for name in names if name in vars(it)]
        case type() if _installed(it.__module__):
            inner = [it.__module__, it.__qualname__]
        case type():
            own = vars(it).items()
            inner = [*it.__bases__, *(v for k, v in own if k[0] != "_" or inspect.isroutine(v))]
        case partial():
            inner = [it.func, it.args, it.keywords]
        case MethodType():
            inner = [it.__func__, it.__self__]
        case property():
            inner = [it.fget]
        case _ if hasattr(type(it), "__get__") or (callable(it) and hasattr(it, "__wrapped__")):
            inner = [getattr(it, "__wrapped__", None), getattr(it, "func", None)]
        case _ if hasattr(it, "__dict__") and not _installed(type(it).__module__):
            inner = [type(it), vars(it)]
        case _:
            inner = [type(it)]
            with suppress(Exception):
                inner.append(hashlib.sha256(pickle.dumps(it)).digest())
    for part in inner:
        yield from _parts(part, names, seen)
