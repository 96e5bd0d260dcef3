from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "CREATE VIRTUAL TABLE search_text USING fts5(terms, tokenize='ascii')",
            "DROP TABLE search_text",
        ),
    ]
