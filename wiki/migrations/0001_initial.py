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
            name="Community",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.TextField(unique=True)),
                ("source_name", models.CharField(db_index=True, max_length=255)),
                (
                    "title",
                    models.TextField(help_text="Its name, or the one that a curator gave it."),
                ),
                (
                    "description",
                    models.TextField(blank=True, help_text="What a curator wrote about it."),
                ),
                (
                    "size",
                    models.IntegerField(
                        help_text="The members on its page, if it has one.", null=True
                    ),
                ),
                (
                    "anchor",
                    models.TextField(
                        blank=True, help_text="The external id that keys its curation."
                    ),
                ),
                ("name", models.TextField()),
                (
                    "namesakes",
                    models.JSONField(blank=True, default=list, help_text="Whom it is named after."),
                ),
                (
                    "members",
                    models.JSONField(
                        blank=True, default=list, help_text="As clustered, before pins."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "communities",
            },
        ),
        migrations.CreateModel(
            name="GraphVertex",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(db_index=True, max_length=255)),
                ("kind", models.CharField(max_length=16)),
                ("external_id", models.TextField()),
                ("slug", models.TextField(db_index=True)),
                ("title", models.TextField(blank=True)),
                ("signature", models.TextField(blank=True)),
                ("fingerprint", models.CharField(blank=True, max_length=16)),
                ("leads_to", models.TextField(blank=True)),
                (
                    "communities",
                    models.TextField(blank=True, help_text="Slugs, with spaces between them."),
                ),
                ("outgoing", models.BinaryField()),
                ("incoming", models.BinaryField()),
                ("mentions", models.BinaryField()),
            ],
            options={
                "verbose_name_plural": "graph vertices",
            },
        ),
        migrations.CreateModel(
            name="Job",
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
                            ("ingest", "Ingest an upload"),
                            ("apply", "Apply curation"),
                            ("project", "Project the wiki"),
                            ("remove", "Remove a source"),
                            ("lint", "Lint"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "subject",
                    models.TextField(blank=True, help_text="The file or source that it is about."),
                ),
                ("options", models.JSONField(blank=True, default=dict)),
                ("author", models.CharField(max_length=150)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("cancelling", "Cancelling"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("step", models.TextField(blank=True)),
                (
                    "done",
                    models.BigIntegerField(
                        default=0, help_text="Things that the step has dealt with."
                    ),
                ),
                (
                    "share",
                    models.FloatField(
                        blank=True, help_text="How much of the step, if known.", null=True
                    ),
                ),
                (
                    "crashes",
                    models.IntegerField(
                        default=0, help_text="Times that its process died under it."
                    ),
                ),
                ("outcome", models.TextField(blank=True)),
                (
                    "failures",
                    models.JSONField(
                        blank=True, default=list, help_text="Pages that failed, and why."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="LintFinding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("severity", models.CharField(max_length=16)),
                ("source_name", models.CharField(blank=True, max_length=255)),
                ("path", models.TextField(blank=True)),
                ("slug", models.TextField(blank=True)),
                ("message", models.TextField()),
            ],
            options={
                "default_permissions": ("view",),
            },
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
                ("source_name", models.CharField(db_index=True, max_length=255)),
                ("target", models.TextField()),
                (
                    "namesakes",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="For a community, the members that the slug names.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "old addresses",
            },
        ),
        migrations.CreateModel(
            name="ProjectionState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.CharField(blank=True, max_length=255, unique=True)),
                (
                    "edition",
                    models.IntegerField(default=0, help_text="The edition of the pages' layout."),
                ),
                ("last_change", models.BigIntegerField(default=0)),
                ("last_curation", models.BigIntegerField(default=0)),
                (
                    "clustered_size",
                    models.IntegerField(default=0, help_text="Pages when last clustered afresh."),
                ),
                (
                    "interrupted",
                    models.BooleanField(default=False, help_text="Its rows may be half written."),
                ),
            ],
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
                ("digest", models.BinaryField(help_text="Covers the slug, body and front matter.")),
                ("frontmatter", models.JSONField(default=dict)),
                ("body", corpus.models.fields.PackedTextField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["kind", "source_name"], name="page_kind"),
                    models.Index(fields=["digest"], name="page_digest"),
                ],
            },
        ),
    ]
