"""Where the core runs: as a native build if there is one, and otherwise as WebAssembly."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from . import sources


class Host(NamedTuple):
    description: str  # completes "The solver runs ..."
    ask: Callable[[str], str]  # gives the reply to a request (core/request.h), from any thread


class Unavailable(RuntimeError):
    """The core cannot run in this way here. The message says why."""


@cache
def current() -> Host:
    try:
        return native()
    except Unavailable as cause:
        no_native = cause
    try:
        host = webassembly()
    except Unavailable as cause:
        raise Unavailable(
            f"the solver cannot run: {no_native}, and {cause}. Install a C compiler and Python's "
            "headers (on Debian: build-essential and python3-dev), then install FreeCell again"
        ) from cause
    return host._replace(description=f"{host.description}, since {no_native}")


def native() -> Host:
    try:
        from ._native import SOURCE_CHECKSUM, ask
    except ModuleNotFoundError as error:
        raise Unavailable("there is no native build") from error
    except ImportError as error:
        raise Unavailable(f"the native build does not load ({error})") from error
    if sources.checksum() != SOURCE_CHECKSUM:
        raise Unavailable("the native build is of other sources")
    return Host("as native code", ask)


def webassembly() -> Host:
    try:
        from .wasm import WasmCore  # slow to import, and not installed on every machine
    except (ImportError, OSError, RuntimeError) as error:
        cause = f"wasmtime, which needs 64-bit x86 or ARM, does not load ({error})"
        raise Unavailable(cause) from error
    return Host("as WebAssembly", WasmCore().ask)
