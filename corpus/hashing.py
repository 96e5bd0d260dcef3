"""The one way in which text and JSON values are hashed."""

import hashlib
import json


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def canonical_json(value: object) -> str:
    """Serialise so that equal values give equal text, whatever their keys' order."""
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
