"""Refuses a bad argument by its name."""

import operator
from typing import SupportsIndex, TypeVar

T = TypeVar("T")

MEMORY_MIB = 2048


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    """An integer of Python's or NumPy's, or a float such as 1e6."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= (number := operator.index(value)) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def limits(
    time_limit: float | None, node_limit: int | None, memory_limit: int
) -> tuple[float | None, int | None, int]:
    if time_limit is not None and not hasattr(time_limit, "__float__"):
        raise TypeError(f"time_limit must be a number of seconds, not {time_limit!r}")
    nodes = None if node_limit is None else whole("node_limit", node_limit)
    return time_limit, nodes, whole("memory_limit", memory_limit, most=2**32)
