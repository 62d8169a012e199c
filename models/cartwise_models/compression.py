"""zstd with contexts that are reused, since making one takes as long as compressing a list."""

import threading

import zstandard


class Codec(threading.local):
    """A context serves one thread only, so each thread gets its own."""

    def __init__(self, level: int) -> None:
        self.compress = zstandard.ZstdCompressor(level=level).compress
        self.decompress = zstandard.ZstdDecompressor().decompress
