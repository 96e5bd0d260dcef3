from django.db import migrations, models

import corpus.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Build",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("built_at", models.DateTimeField(auto_now_add=True)),
                ("written", models.IntegerField()),
                ("unchanged", models.IntegerField()),
                ("removed", models.IntegerField()),
                ("snapshot", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="OldAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.TextField(unique=True)),
                ("target", models.TextField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "old addresses",
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.TextField(unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("document", "document"),
                            ("entity", "entity"),
                            ("category", "category"),
                            ("community", "community"),
                            ("synthesis", "synthesis"),
                            ("index", "index"),
                        ],
                        max_length=16,
                    ),
                ),
                ("source_name", models.CharField(blank=True, max_length=255)),
                ("title", models.TextField(db_index=True)),
                ("language", models.CharField(blank=True, max_length=35)),
                (
                    "body_hash",
                    models.CharField(help_text="The SHA-256 of the body alone.", max_length=64),
                ),
                ("frontmatter", models.JSONField(default=dict)),
                ("body", corpus.models.fields.PackedTextField()),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "source_name"], name="page_kind")],
            },
        ),
    ]
