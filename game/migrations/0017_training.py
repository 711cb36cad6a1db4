from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_games_for_drills(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("game", "Game").objects.using(schema_editor.connection.alias)
    may_have_erred = models.Q(undos__gt=0) | models.Q(outcome="given-up")
    games.filter(may_have_erred, counts=True).update(awaits_drills=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0003_keys_and_visits"),
        ("game", "0016_difficulty_of_games"),
    ]

    operations = [
        migrations.CreateModel(
            name="Drill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.CharField(max_length=80)),
                ("deal", models.PositiveIntegerField()),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                ("at", models.BigIntegerField()),
                ("due_on", models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="PuzzleResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", models.PositiveSmallIntegerField()),
                ("seed", models.PositiveIntegerField()),
                ("at", models.BigIntegerField()),
                ("first_try", models.BooleanField()),
                ("solved", models.BooleanField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="awaits_drills",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="strict",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="strict_deal",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("strict", True)),
                fields=["profile", "played_at", "uid"],
                name="game_strict",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("awaits_drills", True)),
                fields=["profile", "played_at"],
                name="game_awaits_drills",
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="profile",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts_local.profile",
            ),
        ),
        migrations.AddField(
            model_name="puzzleresult",
            name="profile",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts_local.profile",
            ),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(fields=("profile", "position"), name="drill_once"),
        ),
        migrations.AddConstraint(
            model_name="puzzleresult",
            constraint=models.UniqueConstraint(
                fields=("profile", "seed", "moves"), name="puzzle_once"
            ),
        ),
        migrations.RunPython(mark_games_for_drills, migrations.RunPython.noop),
    ]
