"""Runs the browser's module with wasmtime, for machines with no native build."""

import ctypes
import sys
from pathlib import Path
from typing import cast

import wasmtime

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the static files in the package; a checkout, beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
MODULE = _ASSETS / "static/js/solver/core.wasm"

_FIRST_PAGES = 16  # of 65,536 bytes
_USUAL_REQUEST = 1024  # bytes
# A memory never shrinks, so an instance that has grown past this is closed, not used again.
_MOST_IDLE_BYTES = 2_000_000


class WasmCore:
    """Threads may share one: each search has an instance to itself, and runs without the GIL."""

    def __init__(self) -> None:
        config = wasmtime.Config()
        # Both of these start threads, which a forked worker would wait for in vain.
        config.parallel_compilation = False
        if sys.platform == "darwin":
            config.macos_use_mach_ports = False
        self._engine = wasmtime.Engine(config)
        self._module = wasmtime.Module(self._engine, MODULE.read_bytes())
        self._idle: list[_Instance] = []

    def ask(self, request: str) -> str:
        try:
            instance = self._idle.pop()
        except IndexError:
            instance = _Instance(self._engine, self._module)
        reply = instance.ask(request)
        if instance.size() <= _MOST_IDLE_BYTES:
            self._idle.append(instance)
        else:
            instance.close()
        return reply


class _Instance:
    def __init__(self, engine: wasmtime.Engine, module: wasmtime.Module) -> None:
        self._store = store = wasmtime.Store(engine)
        try:
            limits = wasmtime.Limits(_FIRST_PAGES, None)
            self._memory = wasmtime.Memory(store, wasmtime.MemoryType(limits))
        except wasmtime.WasmtimeError as error:
            raise MemoryError(str(error)) from error
        exports = wasmtime.Instance(store, module, [self._memory]).exports(store)
        self._ask = cast(wasmtime.Func, exports["ask"])
        self._reserve = cast(wasmtime.Func, exports["reserve"])
        self._address = self._room = 0
        cast(wasmtime.Func, exports["start"])(store)

    def ask(self, request: str) -> str:
        text = request.encode() + b"\0"
        if len(text) > self._room:  # a call into the module takes longer than most searches
            self._make_room(len(text) + _USUAL_REQUEST)
        ctypes.memmove(self._pointer(), text, len(text))
        length = self._ask(self._store)
        return ctypes.string_at(self._pointer(), length).decode()

    def size(self) -> int:
        return self._memory.data_len(self._store)

    def close(self) -> None:
        self._store.close()

    def _make_room(self, length: int) -> None:
        if not (address := self._reserve(self._store, length)):
            raise MemoryError
        self._address, self._room = address, length

    def _pointer(self) -> int:
        """Where requests and replies lie. `Memory.read` makes a ctypes class for each length."""
        return ctypes.addressof(self._memory.data_ptr(self._store).contents) + self._address
