from django.db import migrations

# The analyser has already made the terms, so FTS5 only splits at spaces.
TOKENIZER = "tokenize=\"ascii tokenchars '_'\""


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    operations = [
        migrations.RunSQL(
            f"CREATE VIRTUAL TABLE search_text USING fts5(body, title, further, content='', {TOKENIZER})",
            "DROP TABLE search_text",
        ),
        migrations.RunSQL(
            f"CREATE VIRTUAL TABLE search_dropped USING fts5(terms, content='', detail=none, columnsize=0, {TOKENIZER})",
            "DROP TABLE search_dropped",
        ),
        migrations.RunSQL(
            "CREATE VIRTUAL TABLE search_text_postings USING fts5vocab(search_text, instance)",
            "DROP TABLE search_text_postings",
        ),
        migrations.RunSQL(
            "CREATE VIRTUAL TABLE search_dropped_postings USING fts5vocab(search_dropped, instance)",
            "DROP TABLE search_dropped_postings",
        ),
        migrations.RunSQL(
            "CREATE TABLE search_term (term TEXT PRIMARY KEY, passages INTEGER NOT NULL) WITHOUT ROWID",
            "DROP TABLE search_term",
        ),
    ]
