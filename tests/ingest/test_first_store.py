"""A store of the first release opens whole, however many migrations have come since."""

import json
import lzma

from tests.ingest.first_store import CONTENTS, DECISIONS, STORE
from tests.product import MANAGE, Product

DESCRIBE = "from tests.ingest.first_store import contents; print(contents())"


def test_the_first_release_s_store_opens_whole(tmp_path):
    (tmp_path / "sourcefold.sqlite3").write_bytes(lzma.decompress(STORE.read_bytes()))
    product = Product(tmp_path)
    assert product.json("verify") == {"sound": True, "faults": []}
    described = product.run("shell", "--no-imports", "-c", DESCRIBE, cwd=MANAGE.parent).stdout
    expected = json.loads(CONTENTS.read_text("utf-8"))
    assert json.loads(described) == expected
    assert len(expected["curation"]) == len(DECISIONS)
    found = product.json("search", "The old light")["results"]
    assert found[0]["path"] == "sample-en/Skerry Light"
