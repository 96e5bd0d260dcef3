"""Compression of stored text. The first byte names the codec, so others can be added."""

import zlib

_STORED = b"\x00"
_DEFLATE = b"\x01"
_NO_HEADER = -zlib.MAX_WBITS
_WINDOW_BYTES = 2**zlib.MAX_WBITS
_LEVEL = 6


def pack(text: str, like: bytes = b"") -> bytes:
    """Compress text. What it shares with `like` costs little, but `unpack` then needs that too."""
    data = text.encode()
    deflater = zlib.compressobj(_LEVEL, wbits=_NO_HEADER, zdict=like[-_WINDOW_BYTES:])
    deflated = deflater.compress(data) + deflater.flush()
    return _DEFLATE + deflated if len(deflated) < len(data) else _STORED + data


def unpack(packed: bytes, like: bytes = b"") -> str:
    codec, data = packed[:1], packed[1:]
    if codec == _DEFLATE:
        return zlib.decompressobj(_NO_HEADER, like[-_WINDOW_BYTES:]).decompress(data).decode()
    if codec == _STORED:
        return data.decode()
    raise ValueError(f"unknown codec {codec!r}")
