from corpus.models import CurationChange
from wiki.curating import Field, decide
from wiki.models import Page

PAGES = {"Kiln": "A kiln fires [[clay]].", "Clay": "Clay is dug from pits."}


def test_a_hidden_document_stays_hidden_when_its_text_changes(store):
    store.dump(PAGES)
    decide(Field.HIDDEN, "testwiki", "2", True, author="ada")
    store.dump({**PAGES, "Clay": "Clay is dug from deep pits."})
    assert not Page.objects.filter(title="Clay").exists()
    assert list(CurationChange.objects.values_list("author", "applied")) == [("ada", True)]
