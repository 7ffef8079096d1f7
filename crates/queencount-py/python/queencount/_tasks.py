"""What runs on a Dask worker. It has a module of its own so that workers import it by name."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from distributed import get_worker

from . import _native
from ._errors import InputError
from ._settings import Settings

# What a task takes where its worker has no tighter limit, and the share of a worker's memory that its tasks take.
_USUAL_BYTES = 1 << 30
_MEMORY_SHARE = 0.6


@dataclass
class Result:
    worker: str
    records: "list[_native._Row]" = field(default_factory=list)
    failed_check: str | None = None
    device_error: Exception | None = None


def count_batch(first_line: str, version: int, settings: Settings, batch: list[int]) -> Result:
    if version != _native.FORMAT_VERSION:
        raise InputError(
            f"a worker has format version {_native.FORMAT_VERSION} and the driver has {version}: "
            "install the same queencount on both"
        )
    worker, units = get_worker(), _units(first_line)
    if settings.memory is None and (limit := worker.memory_manager.memory_limit):
        settings = replace(settings, memory=min(_USUAL_BYTES, int(_MEMORY_SHARE * limit / worker.state.nthreads)))
    try:
        return Result(worker.address, *units.count(batch, settings))
    except (OSError, InputError) as error:
        # A card that has dropped off its bus is no longer found, which is an InputError.
        if settings.device == "cpu":
            raise
        return Result(worker.address, device_error=error)


@lru_cache(maxsize=2)
def _units(first_line: str) -> _native.Units:
    return _native.Units(first_line)
