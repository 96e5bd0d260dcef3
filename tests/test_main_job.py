"""A dump becomes a wiki that can be read, searched and cited."""

import hashlib

PAGES = {
    "Kiln": "A '''kiln''' fires [[clay]] at great heat.<ref>A book</ref>\n[[Category:Pottery]]",
    "Clay": "Clay is dug from pits. A [[kiln]] fires clay at great heat, and it turns hard.",
    "Oven": "#REDIRECT [[Kiln]]",
    "Talk:Kiln": "Is this right?",
}


def test_a_dump_is_counted_and_a_second_run_writes_nothing(store):
    first, again = store.dump(PAGES), store.dump(PAGES)
    report = first.reports[0]
    assert (report.read, report.added, report.redirects, report.other) == (4, 2, 1, 1)
    assert again.reports[0].unchanged == 2
    assert (again.projection.written, again.projection.snapshot) == (0, first.projection.snapshot)


def test_a_search_result_leads_to_its_page_and_its_source_bytes(store, client):
    store.dump(PAGES)
    top = client.get("/api/v1/search/", {"q": "Where are the pits?"}).json()["results"][0]
    assert "dug from pits" in client.get(top["url"]).text
    raw = client.get("/api/v1/raw/", {"path": top["path"]}).json()["text"]
    assert raw == PAGES["Clay"]
    cited = raw.encode()[top["citation"]["start"] : top["citation"]["end"]]
    assert hashlib.sha256(cited).hexdigest() == top["citation"]["hash"]


def test_a_second_document_corroborates_a_claim(store, client):
    store.dump(PAGES)
    claims = {
        "claims": ["A kiln fires clay at great heat.", "Clay is dug from pits and turns blue."]
    }
    results = client.post("/api/v1/corroborate/", claims, "application/json").json()["results"]
    assert [result["verdict"] for result in results] == ["corroborated", "not_found"]
