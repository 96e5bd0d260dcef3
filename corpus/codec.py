"""Compression of stored text. The first byte names the codec, so others can be added."""

import zlib

_STORED = b"\x00"
_DEFLATE = b"\x01"
_NO_HEADER = -zlib.MAX_WBITS


def pack(text: str) -> bytes:
    data = text.encode()
    deflated = zlib.compress(data, wbits=_NO_HEADER)
    return _DEFLATE + deflated if len(deflated) < len(data) else _STORED + data


def unpack(packed: bytes) -> str:
    codec, data = packed[:1], packed[1:]
    if codec == _DEFLATE:
        return zlib.decompress(data, _NO_HEADER).decode()
    if codec == _STORED:
        return data.decode()
    raise ValueError(f"unknown codec {codec!r}")
