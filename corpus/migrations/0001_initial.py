import django.db.models.deletion
from django.db import migrations, models

import corpus.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.TextField()),
                ("name", models.TextField(help_text="Its path is SOURCE/NAME.")),
                ("title", models.TextField(blank=True)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("wikitext", "wikitext"),
                            ("markdown", "markdown"),
                            ("plain", "plain"),
                        ],
                        max_length=16,
                    ),
                ),
                ("stated_language", models.CharField(blank=True, max_length=35)),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="Its own, else its source's.", max_length=35
                    ),
                ),
                ("namespace", models.IntegerField(default=0)),
                ("revision", models.TextField(blank=True)),
                ("timestamp", models.CharField(blank=True, max_length=35)),
                ("redirect", models.TextField(blank=True)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("metadata", models.JSONField(blank=True, default=dict)),
                ("content_hash", models.CharField(max_length=64)),
                ("size", models.IntegerField(help_text="Bytes of raw text.")),
                (
                    "output_digest",
                    models.BigIntegerField(default=0, help_text="Of all that its conversion gave."),
                ),
                (
                    "stale",
                    models.BooleanField(
                        default=False, help_text="A template that it uses has changed."
                    ),
                ),
                (
                    "displaced",
                    models.BooleanField(default=False, help_text="A newer page has its title."),
                ),
                (
                    "draft",
                    models.BooleanField(
                        default=False, help_text="Its front matter keeps it unpublished."
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="A draft, displaced, or curated so."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hash", models.CharField(max_length=64, unique=True)),
                ("canonical", models.TextField()),
            ],
            options={
                "verbose_name_plural": "policies",
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(max_length=255)),
                ("location", models.TextField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("complete", models.BooleanField(default=False)),
                (
                    "counts",
                    models.JSONField(blank=True, default=dict, help_text="As of its last commit."),
                ),
                ("failures", models.JSONField(blank=True, default=list)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(max_length=255)),
                (
                    "subject",
                    models.CharField(
                        choices=[
                            ("document", "Document"),
                            ("node", "Node"),
                            ("image", "Image"),
                            ("source", "Source"),
                        ],
                        max_length=16,
                    ),
                ),
                ("external_id", models.TextField(blank=True)),
                ("name", models.TextField(blank=True)),
                ("removed", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("source_name", "subject", "external_id"), name="change_subject"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Curation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(blank=True, max_length=255)),
                ("external_id", models.TextField(blank=True)),
                (
                    "field",
                    models.CharField(
                        choices=[
                            ("hidden", "Hidden"),
                            ("aliases", "Aliases"),
                            ("note", "Note"),
                            ("pin", "Pin"),
                            ("community_name", "Community name"),
                            ("community_description", "Community description"),
                            ("quarantine", "Quarantine"),
                            ("licence", "Licence"),
                            ("language", "Language"),
                            ("converter", "Converter"),
                            ("without", "Left out"),
                            ("mirror_of", "Mirror of"),
                            ("rule", "Template rule"),
                            ("topic", "Topic"),
                            ("phrase", "Phrase"),
                        ],
                        max_length=32,
                    ),
                ),
                ("author", models.CharField(max_length=150)),
                ("reason", models.TextField(blank=True)),
                ("made_at", models.DateTimeField()),
                ("value", models.JSONField()),
            ],
            options={
                "verbose_name": "decision",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("field", "source_name", "external_id"), name="curation_key"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CurationChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(blank=True, max_length=255)),
                ("external_id", models.TextField(blank=True)),
                (
                    "field",
                    models.CharField(
                        choices=[
                            ("hidden", "Hidden"),
                            ("aliases", "Aliases"),
                            ("note", "Note"),
                            ("pin", "Pin"),
                            ("community_name", "Community name"),
                            ("community_description", "Community description"),
                            ("quarantine", "Quarantine"),
                            ("licence", "Licence"),
                            ("language", "Language"),
                            ("converter", "Converter"),
                            ("without", "Left out"),
                            ("mirror_of", "Mirror of"),
                            ("rule", "Template rule"),
                            ("topic", "Topic"),
                            ("phrase", "Phrase"),
                        ],
                        max_length=32,
                    ),
                ),
                ("author", models.CharField(max_length=150)),
                ("reason", models.TextField(blank=True)),
                ("made_at", models.DateTimeField()),
                ("before", models.JSONField(blank=True, null=True)),
                ("after", models.JSONField(blank=True, null=True)),
                (
                    "applied",
                    models.BooleanField(default=False, help_text="Prose and pages reflect it."),
                ),
            ],
            options={
                "verbose_name": "history entry",
                "verbose_name_plural": "history",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        fields=["source_name", "external_id"], name="curationchange_subject"
                    ),
                    models.Index(
                        condition=models.Q(("applied", False)),
                        fields=["id"],
                        name="curationchange_waiting",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("page", "page"),
                            ("relative", "relative"),
                            ("embed", "embed"),
                            ("image", "image"),
                            ("category", "category"),
                            ("tag", "tag"),
                        ],
                        max_length=16,
                    ),
                ),
                ("target", models.TextField()),
                (
                    "key",
                    models.BigIntegerField(db_index=True, help_text="See corpus.links.link_key."),
                ),
                ("ordinal", models.IntegerField(help_text="The chunk that mentions it.")),
                ("position", models.IntegerField(help_text="The character of that chunk's prose.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="links",
                        to="corpus.document",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="policy",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="corpus.policy",
            ),
        ),
        migrations.CreateModel(
            name="BaseProse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("raw_hash", models.CharField(max_length=64)),
                ("context_hash", models.CharField(max_length=32)),
                (
                    "digest",
                    models.BigIntegerField(db_index=True, help_text="See corpus.store.cache."),
                ),
                (
                    "text",
                    models.BinaryField(
                        help_text="Packed against the raw text; see corpus.packing."
                    ),
                ),
                (
                    "markup",
                    models.BinaryField(
                        help_text="Markdown, links and footnotes; see corpus.packing."
                    ),
                ),
                (
                    "account",
                    models.BinaryField(help_text="Every loss, with its range; see corpus.packing."),
                ),
                (
                    "policy",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpus.policy",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "base prose",
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dump", "dump"),
                            ("folder", "folder"),
                            ("jsonl", "jsonl"),
                            ("graph", "graph"),
                        ],
                        max_length=16,
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("licence", models.TextField(blank=True)),
                ("base_url", models.TextField(blank=True)),
                (
                    "location",
                    models.TextField(blank=True, help_text="The path from which it was last read."),
                ),
                (
                    "stated",
                    models.JSONField(
                        default=dict,
                        help_text="What its input and flags said, before any curation.",
                    ),
                ),
                ("is_sample", models.BooleanField(default=False)),
                ("ingested_at", models.DateTimeField(blank=True, null=True)),
                (
                    "policy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corpus.policy",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="documents",
                to="corpus.source",
            ),
        ),
        migrations.CreateModel(
            name="Template",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("timestamp", models.CharField(blank=True, max_length=35)),
                ("content_hash", models.CharField(max_length=64)),
                ("text", corpus.models.fields.PackedTextField()),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="templates",
                        to="corpus.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TemplateUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(db_index=True)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="template_uses",
                        to="corpus.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ordinal", models.IntegerField()),
                ("headings", models.JSONField(blank=True, default=list)),
                (
                    "offset",
                    models.IntegerField(help_text="The byte of the document at which it starts."),
                ),
                ("size", models.IntegerField(help_text="Bytes of raw text.")),
                ("raw_hash", models.CharField(max_length=64)),
                ("raw", corpus.models.fields.PackedTextField()),
                (
                    "prose",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="chunks",
                        to="corpus.baseprose",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="chunks",
                        to="corpus.document",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("document", "ordinal"), name="chunk_place")
                ],
            },
        ),
        migrations.CreateModel(
            name="LossEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("name", models.TextField(blank=True, help_text="For holes, the template.")),
                ("stage", models.CharField(max_length=32)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("pure_drop", "pure_drop"),
                            ("transform", "transform"),
                            ("normalize", "normalize"),
                        ],
                        max_length=16,
                    ),
                ),
                ("count", models.IntegerField()),
                ("size", models.IntegerField(help_text="Bytes before less bytes after.")),
                (
                    "prose",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="loss_events",
                        to="corpus.baseprose",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("kind", "hole")), fields=["name", "prose"], name="holes"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Node",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.TextField()),
                ("name", models.TextField()),
                ("type", models.TextField()),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("description", models.TextField(blank=True)),
                ("source_path", models.TextField(blank=True)),
                ("private", models.BooleanField(default=False)),
                ("metadata", models.JSONField(blank=True, default=dict)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="nodes",
                        to="corpus.source",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "external_id"), name="node_identity")
                ],
            },
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("media_type", models.CharField(max_length=64)),
                ("content_hash", models.CharField(max_length=64)),
                ("content", models.BinaryField()),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="images",
                        to="corpus.source",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "name"), name="image_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Edge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tail", models.TextField()),
                ("head", models.TextField()),
                ("type", models.TextField()),
                ("evidence", models.TextField(blank=True)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="edges",
                        to="corpus.source",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["source", "head"], name="edge_head")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("source", "tail", "head", "type"), name="edge_identity"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["source", "name"], name="document_path"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("hidden", True)),
                fields=["source", "name"],
                name="document_hidden",
            ),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(
                fields=("source", "external_id"), name="document_identity"
            ),
        ),
        migrations.AddConstraint(
            model_name="template",
            constraint=models.UniqueConstraint(fields=("source", "name"), name="template_name"),
        ),
    ]
