import random

import pytest

from corpus.curation import Field
from corpus.models import Document, Source
from corpus.store import sql
from corpus.store.removal import remove_source
from search.index import SearchIndex
from search.integrity import index_faults
from search.rebuilding import reindex
from search.titles import suggest
from search.vocabulary import StaleIndexError
from tests.search.asking import ask, names
from wiki.curating import decide

WORDS = [
    "kiln",
    "kilns",
    "clay",
    "glaze",
    "wood-ash",
    "SaltFire",
    "窯",
    "陶器の窯",
    "печь",
    "ดินเผา",
]
QUERIES = [
    *WORDS,
    "kiln clay glaze wood ash salt",
    '"kiln clay"',
    "gla* -clay",
    "glazz",
    "Page 3",
]


def article(chance):
    if chance.random() < 0.15:
        return f"#REDIRECT [[Page {chance.randrange(12)}]]"
    # Few words and many short sections make many ties, and more candidates than one tier holds.
    sections = (
        f"== Part ==\n{' '.join(chance.choices(WORDS, k=3))} kiln."
        f"<ref>Kilns, kiln {chance.choice(WORDS)}</ref>"
        for _ in range(chance.randint(1, 14))
    )
    return "\n".join(sections)


def answers():
    found = [
        ask(query, limit=60, dropped=dropped) for query in QUERIES for dropped in (False, True)
    ]
    return (
        [[(h.citation, h.score, h.highlights) for h in each.hits] for each in found],
        [each.corrections for each in found],
        [(each.name, each.document.path) for each in suggest("page", limit=20)],
        sql.rows("SELECT * FROM search_term"),
        sql.rows("SELECT * FROM search_language ORDER BY code"),
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_edits_gives_the_results_of_a_fresh_index(store, seed):
    chance, pages = random.Random(seed), {}
    for revision in range(1, 6):
        for number in chance.sample(range(12), 8):
            pages[number] = (number + 1, f"Page {number}", article(chance), revision)
        del pages[chance.choice(sorted(pages))]
        store.dump(list(pages.values()), complete=True)
        hidden = chance.choice([True, None])
        decide(
            Field.HIDDEN, "testwiki", str(chance.choice(sorted(pages)) + 1), hidden, author="ann"
        )
    edited = answers()
    assert list(index_faults()) == []
    assert max(map(len, edited[0])) > 20

    remove_source(Source.objects.get(), SearchIndex())
    assert sql.rows("SELECT * FROM search_term") == []
    store.dump(chance.sample(list(pages.values()), len(pages)))
    assert answers() == edited
    reindex()
    assert answers() == edited


def test_an_index_from_another_analyser_is_refused_until_it_is_rebuilt(store):
    store.records({"a": "A kiln."})
    sql.execute("UPDATE search_indexstate SET analyser = '0'")
    for use in (
        lambda: ask("kiln"),
        lambda: suggest("k"),
        lambda: SearchIndex().remove([Document.objects.get().pk]),
    ):
        with pytest.raises(StaleIndexError, match=r"analyser 0.*reindex"):
            use()
    assert reindex() == 1
    assert names("kiln") == ["a"]


def test_a_rebuild_that_was_cut_short_gives_no_partial_answers(store):
    def interrupt(*_):
        raise KeyboardInterrupt

    store.records({"a": "A kiln."})
    with pytest.raises(KeyboardInterrupt):
        reindex(interrupt)
    with pytest.raises(StaleIndexError, match="cut short"):
        ask("kiln")


def test_terms_other_than_those_indexed_are_never_deleted(store):
    store.records({"a": "A kiln."})
    Document.objects.update(title="Changed behind the index's back")
    with pytest.raises(StaleIndexError, match="does not match records/a"):
        SearchIndex().remove([Document.objects.get().pk])


@pytest.mark.parametrize(
    "damage",
    [
        "INSERT INTO search_text (search_text) VALUES ('delete-all')",
        "INSERT INTO search_text (rowid, body) VALUES (999, 'stray')",
        "INSERT INTO search_dropped (search_dropped) VALUES ('delete-all')",
        "UPDATE search_text_data SET block = x'0102' WHERE id > 10",
        "UPDATE search_term SET passages = 7 WHERE term = 'kiln'",
        "UPDATE search_language SET characters = 1",
        "UPDATE search_entry SET digest = 0",
        "UPDATE search_indexstate SET complete = 0",
        "UPDATE corpus_document SET hidden = 1",
        "DELETE FROM search_passage",
        "DELETE FROM search_name",
    ],
)
def test_damage_is_found_and_reindex_mends_it(store, damage):
    store.dump({"Kiln": "A kiln.<ref>Leach</ref>"})
    sql.execute(damage)
    faults = list(index_faults())
    assert faults
    assert all("reindex" in fault for fault in faults)
    reindex()
    assert list(index_faults()) == []
