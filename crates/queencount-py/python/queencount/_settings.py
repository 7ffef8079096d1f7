"""The settings of one call, checked here so that the native module sees only values that it can hold."""

import operator
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ._errors import InputError


@dataclass(frozen=True)
class Progress:
    """How far a call has come. Times are in seconds, and `remaining` is None until there is a guess."""

    fraction: float
    elapsed: float
    remaining: float | None


Callback = Callable[[Progress], object]


def natural(name: str, value: object, bits: int = 64) -> int:
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise InputError(f"{name} is a whole number, such as 8, and not {reprlib.repr(value)}") from None
    if not 0 <= number < 1 << bits:
        raise InputError(f"{name} cannot be {'negative' if number < 0 else 'so large'}: {number}")
    return number


Devices = str | int | Sequence[int]


def device_text(device: Devices) -> str:
    return str(device) if isinstance(device, str | int) else ",".join(map(str, device))


@dataclass(slots=True)
class Settings:
    method: str = "auto"
    simd: str = "auto"
    threads: int | None = None
    memory: int | None = None
    unique: bool = False
    seed: int | None = None
    timeout: float | None = None
    progress: Callback | None = None
    double_check: bool = False
    lock: bool = True
    device: str = "cpu"

    def __post_init__(self) -> None:
        for name in ("threads", "memory", "seed"):
            if getattr(self, name) is not None:
                natural(name, getattr(self, name))
        if self.timeout is not None and not self.timeout >= 0:
            raise InputError(f"timeout must be a number of seconds, not {self.timeout}")

    def report(self, fraction: float, elapsed: float, remaining: float | None) -> None:
        if self.progress is not None:
            self.progress(Progress(fraction, elapsed, remaining))
