"""Running a fit so that its failure costs nothing but the refresh."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cartwise_models.errors import UnavailableError
from cartwise_stream.tallies import Tallies

logger = logging.getLogger(__name__)


@contextmanager
def fitting(layer: str, tallies: Tallies) -> Iterator[None]:
    """Time the block, or count its failure and go on."""
    started = time.perf_counter()
    try:
        yield
    except UnavailableError:
        raise
    except Exception:
        logger.exception("A %s fit failed. The last model goes on serving.", layer)
        tallies.count("fit_failures", layer)
    else:
        tallies.time("fit", layer, seconds=time.perf_counter() - started)
