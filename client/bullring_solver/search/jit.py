"""Compiles the search with numba if that is installed. Without it, the same functions run as Python."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

try:
    import numba
    from numba.extending import intrinsic
except ImportError:
    COMPILED = False
else:
    COMPILED = True

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """For a function that only compiled code calls."""
    if not COMPILED:
        return function
    return cast(_Function, numba.njit(no_cpython_wrapper=True, error_model="numpy")(function))


def compiled_and_kept(function: _Function) -> _Function:
    """For a function that Python calls. It frees the GIL, and its machine code is kept on disk.

    numba notices changes to that function's file only: delete __pycache__ after editing what it calls.
    """
    if not COMPILED:
        return function
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def compiled_or(stand_in: _Function) -> Callable[[_Function], _Function]:
    """For a loop too long for Python, where numpy can stand in."""
    return compiled if COMPILED else lambda _loop: stand_in


def _count_bits(_typing: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


bit_count: Callable[[Any], int] = intrinsic(_count_bits) if COMPILED else int.bit_count
