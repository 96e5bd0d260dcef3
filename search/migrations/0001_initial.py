from django.db import migrations, models

# The analyser has already made the terms, so FTS5 only splits at spaces.
TOKENIZER = "tokenize=\"ascii tokenchars '_'\""


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("document_id", models.IntegerField(primary_key=True, serialize=False)),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="As stated, or as guessed.", max_length=35
                    ),
                ),
                ("digest", models.BigIntegerField(help_text="Of its terms; see search.index.")),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="IndexState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("analyser", models.TextField(help_text="The version that made its terms.")),
                ("complete", models.BooleanField(help_text="False while it is being rebuilt.")),
            ],
        ),
        migrations.CreateModel(
            name="Language",
            fields=[
                ("code", models.CharField(max_length=35, primary_key=True, serialize=False)),
                ("passages", models.IntegerField()),
                ("characters", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Name",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("document_id", models.IntegerField(db_index=True)),
                ("key", models.TextField(db_index=True, help_text="See search.titles.name_key.")),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("chunk_id", models.IntegerField(primary_key=True, serialize=False)),
                ("document_id", models.IntegerField()),
                (
                    "precedence",
                    models.BigIntegerField(help_text="Breaks ties, whatever the order of ingest."),
                ),
            ],
        ),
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
