"""Record all that can be reached from some objects, and later put it back in those same objects.

Since no object is replaced, two names for one list stay so, and closures and instances stay whole.
A kind of object that is not listed here is never guessed at: the snapshot is refused.
"""

import builtins
import gc
import io
import marshal
import pickle
import sys
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

MAX_VISITS = 100_000
LONG_TABLE = 1000
MAX_BYTES = 300_000_000  # Of copies, in all the snapshots that are kept.
HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8
PLAIN = {int, float, bool, complex, str, type(None)}
VALUES = {*PLAIN, bytes, range, types.CodeType, types.EllipsisType}
# By name, since their modules may not be loaded.
OTHER_VALUES = {"Decimal", "date", "datetime", "time", "timedelta", "timezone", "Pattern", "Match"}
# These never change, though what they hold may.
HOLDERS = {
    *(tuple, frozenset, slice, property, staticmethod, classmethod, partial),
    *(types.MethodType, types.BuiltinMethodType, types.MappingProxyType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, types.WrapperDescriptorType),
    *(types.MethodDescriptorType, types.GenericAlias, types.UnionType),
    *(type({}.keys()), type({}.values()), type({}.items())),
}
OTHER_HOLDERS = {"_tuplegetter", "_abc_data"}
FUNCTION_PARTS = ("__code__", "__defaults__", "__kwdefaults__", "__name__", "__doc__")
UNSET = object()


class UnrecordableError(Exception):
    """Something cannot be recorded or put back, so the cells that made it have to run again."""


class Record(NamedTuple):
    """One object as it was."""

    holds: Sequence[Any] = ()
    put_back: Callable[[], object] = lambda: None
    facts: object = None  # Whatever else tells it from another object of its type.


class Snapshot:
    """The contents of `roots`, as they are now.

    Args:
        own: The names of the reader's modules. What other modules define is not looked into.
        others: The snapshots that are kept, with which it shares the arrays that have not changed.

    >>> items = [1]
    >>> before = Snapshot([items], {"__main__"})
    >>> items.append(2)
    >>> before.restore()
    >>> items
    [1]
    """

    def __init__(self, roots: list[Any], own: Collection[str], others: Sequence["Snapshot"] = ()):
        self._own, self._others = own, others
        self._objects, self._places = [roots], {id(roots): 0}
        self._records: list[Record] = []
        self._arrays: dict[int, bytes] = {}
        self._list_bytes = self._visits = 0
        shared = {id(copy): len(copy) for other in others for copy in other._arrays.values()}
        self._room = MAX_BYTES - sum(shared.values()) - sum(other._list_bytes for other in others)
        # Equal outlines mean that no code could tell the two states apart, short of using `id`.
        self.outline: list[object] = []
        for item in self._objects:  # The list grows as they are found.
            for record in (self._contents(item), *_attributes(item)):
                self._records.append(record)
                self.outline.append((record.facts, [self._token(part) for part in record.holds]))
        self._others = ()

    def restore(self) -> None:
        for record in self._records:
            record.put_back()

    def _token(self, item: Any) -> object:
        """Return what stands for an object in the outline, and see that it gets recorded."""
        self._visits += 1
        if self._visits > MAX_VISITS:
            raise UnrecordableError("too many objects")
        kind = type(item)
        if kind in VALUES:
            return kind, repr(item) if kind is float else item
        if id(item) not in self._places:
            if _is_value(item):
                return kind, repr(item)
            if self._is_librarys(item):
                return "library", id(item)
            self._places[id(item)] = len(self._objects)
            self._objects.append(item)
        return self._places[id(item)]

    def _is_librarys(self, item: Any) -> bool:
        if isinstance(item, types.ModuleType):
            return item.__name__ not in self._own
        if isinstance(item, type):
            return item.__module__ not in self._own
        if not callable(item) or type(item).__module__ in self._own:
            return item is vars(builtins)
        home, name = getattr(item, "__module__", None), getattr(item, "__name__", "")
        return home not in self._own and getattr(sys.modules.get(home or ""), name, None) is item

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise UnrecordableError("too much data")

    def _contents(self, item: Any) -> Record:
        base = _native_base(type(item))
        if base in (list, deque, set, bytearray):
            return self._collection(item, base)
        if base.__name__ == "ndarray":
            return self._array(item)
        is_long_table = base is dict and dict.__len__(item) > LONG_TABLE
        if is_long_table and _are_plain(dict.keys(item)) and _are_plain(dict.values(item)):
            return self._table(item)
        return _contents(item, base)

    def _table(self, item: dict[Any, Any]) -> Record:
        """Record a long dictionary of numbers and strings, such as a text's counts, as bytes."""
        saved = self._copy(item, memoryview(marshal.dumps(dict(dict.items(item)), 2)))

        def put_back() -> None:
            dict.clear(item)
            dict.update(item, marshal.loads(saved))

        return Record((), put_back, saved)

    def _collection(self, item: Any, base: Any) -> Record:
        size = 16 * base.__len__(item)
        self._spend(size)
        self._list_bytes += size
        saved = list(base.__iter__(item))

        def put_back() -> None:
            if base is set and list(map(id, item)) == list(map(id, saved)):
                return
            base.clear(item)
            (base.update if base is set else base.extend)(item, saved)
            if base is set and list(item) != saved:  # A set's order depends on its past.
                raise UnrecordableError("a set came back in another order")

        limit = item.maxlen if base is deque else None
        if _are_plain(saved):  # Long lists are mostly of this kind.
            return Record((), put_back, (limit, marshal.dumps(saved, 2)))
        return Record(saved, put_back, limit)

    def _array(self, array: Any) -> Record:
        form = _form(array)
        if array.dtype.hasobject:
            raise UnrecordableError("an array of objects")
        saved = self._copy(array, _memory(array)) if array.base is None and array.size else b""

        def put_back() -> None:
            if _form(array) != form:
                raise UnrecordableError("an array was reshaped in place")
            if saved and not saved.startswith(_memory(array)):
                _memory(array)[:] = saved

        start = _address(array) - _address(array.base) if array.base is not None else 0
        return Record([array.base], put_back, (form, start, saved))

    def _copy(self, array: Any, memory: memoryview) -> bytes:
        known = {id(c): c for other in self._others if (c := other._arrays.get(id(array)))}
        # Unlike ==, this compares with an array's memory at full speed.
        same = (c for c in known.values() if len(c) == len(memory) and c.startswith(memory))
        if (copy := next(same, None)) is None:
            self._spend(len(memory))
            copy = bytes(memory)
        self._arrays[id(array)] = copy
        return copy


def _are_plain(items: Collection[Any]) -> bool:
    return set(map(type, items)) <= PLAIN


def _memory(array: Any) -> memoryview:
    return memoryview(sys.modules["numpy"].asarray(array).ravel("K").view("u1"))


def _form(array: Any) -> object:
    return array.shape, array.strides, repr(array.dtype), array.flags.writeable


def _address(array: Any) -> int:
    return int(array.__array_interface__["data"][0]) if hasattr(array, "strides") else 0


def _is_native(kind: type) -> bool:
    """Say whether a class is written in C, and so may keep state that has no name."""
    made_in_c = isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)
    return made_in_c or not kind.__flags__ & HEAP_TYPE or bool(kind.__flags__ & IMMUTABLE_TYPE)


def _native_base(kind: type) -> Any:
    return next(filter(_is_native, kind.__mro__))


def _is_value(item: Any) -> bool:
    kind = type(item)
    if not _is_native(kind):
        return False
    if kind.__module__.startswith("numpy"):
        numpy = sys.modules["numpy"]
        return isinstance(item, numpy.generic | numpy.dtype) and kind is not numpy.void
    is_spent = isinstance(item, types.GeneratorType) and item.gi_frame is None
    return (
        kind.__name__ in OTHER_VALUES or is_spent or (isinstance(item, io.IOBase) and item.closed)
    )


def _contents(item: Any, base: Any) -> Record:
    if base in (dict, defaultdict, OrderedDict):
        pairs = list(base.items(item))
        holds = [getattr(item, "default_factory", None)] if base is defaultdict else []
        holds += [part for pair in pairs for part in pair]
        return Record(
            holds, lambda: (base.clear(item), [base.__setitem__(item, *p) for p in pairs])
        )
    if base is type:
        return _class(item)
    if base is types.FunctionType:
        parts = _named(item, FUNCTION_PARTS)
        return parts._replace(holds=[*parts.holds, item.__closure__])
    if base is types.CellType:
        return _named(item, ["cell_contents"])
    if issubclass(base, BaseException):
        return _named(item, ["args"])
    if base in VALUES:
        return Record(facts=base.__repr__(item))
    if base in (object, types.ModuleType, types.SimpleNamespace):
        return Record()  # They have only attributes.
    if base in HOLDERS or base.__name__ in OTHER_HOLDERS:
        holds = [] if base.__name__ == "_abc_data" else gc.get_referents(item)
        return Record(holds, facts=getattr(item, "__name__", None) if callable(item) else None)
    return _random_generator(item, base)


def _random_generator(item: Any, base: Any) -> Record:
    if base.__module__ == "_random":
        state = base.getstate(item)
        return Record((), lambda: base.setstate(item, state), state)
    if base.__module__.startswith("numpy.random"):
        if hasattr(item, "bit_generator"):
            return Record([item.bit_generator])
        if hasattr(item, "get_state") or hasattr(item, "random_raw"):
            state = pickle.dumps(item.__getstate__())
            return Record((), lambda: item.__setstate__(pickle.loads(state)), state)
    raise UnrecordableError(base.__name__)


def _class(kind: type) -> Record:
    saved = dict(vars(kind))

    def put_back() -> None:
        for name in vars(kind).keys() - saved.keys():
            type.__delattr__(kind, name)
        for name, value in saved.items():
            if vars(kind).get(name, UNSET) is not value:
                type.__setattr__(kind, name, value)

    return Record([*kind.__bases__, *saved.values()], put_back, (kind.__qualname__, list(saved)))


def _named(item: Any, names: Sequence[str]) -> Record:
    """Record attributes that are not in a dictionary, with none of the reader's code running."""

    def read(name: str) -> Any:
        with suppress(AttributeError, ValueError):  # An empty slot, or an empty cell.
            return object.__getattribute__(item, name)
        return UNSET

    saved = {name: read(name) for name in names}

    def put_back() -> None:
        for name, value in saved.items():
            if read(name) is not value and value is UNSET:
                object.__delattr__(item, name)
            elif read(name) is not value:
                object.__setattr__(item, name, value)

    return Record(list(saved.values()), put_back)


def _attributes(item: Any) -> list[Record]:
    kind = type(item)
    if isinstance(item, type):
        return [Record([kind])]
    names = [
        name
        for parent in kind.__mro__
        if not _is_native(parent)
        for name, member in vars(parent).items()
        if isinstance(member, types.MemberDescriptorType)
    ]
    return [_named(item, ["__class__", *names, *["__dict__"] * bool(kind.__dictoffset__)])]
