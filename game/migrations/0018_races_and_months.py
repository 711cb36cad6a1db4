from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models.functions import TruncMonth

import accounts_local.codes
import accounts_local.tokens
import game.models.groups


def add_up_months(apps: Any, schema_editor: Any) -> None:
    """From the days of those who are members now."""
    database, month_score = schema_editor.connection.alias, apps.get_model("game", "MonthScore")
    members = apps.get_model("game", "Member").objects.using(database)
    nicknames = {row[:2]: row[2] for row in members.values_list("group", "profile", "nickname")}
    scored = apps.get_model("game", "DayScore").objects.using(database).filter(points__gt=0)
    by_month = scored.values_list("group", "profile", TruncMonth("day"))
    sums = by_month.annotate(models.Count("pk"), models.Sum("points"))
    month_score.objects.using(database).bulk_create(
        (
            month_score(
                group_id=group,
                profile_id=profile,
                nickname=nicknames.get((group, profile), ""),
                month=month,
                wins=wins,
                points=points,
            )
            for group, profile, month, wins, points in sums
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0003_keys_and_visits"),
        ("game", "0017_training"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="race",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=game.models.groups.new_key, max_length=16, unique=True
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=accounts_local.tokens.new_token, max_length=43, unique=True
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=accounts_local.codes.new_code, max_length=8, unique=True
                    ),
                ),
                ("difficulty", models.PositiveSmallIntegerField(null=True)),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("active_at", models.BigIntegerField(db_index=True)),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.group",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=30)),
                ("first_round", models.PositiveIntegerField()),
                ("seen_at", models.BigIntegerField()),
                ("has_left", models.BooleanField(default=False)),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts_local.profile",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("kind", models.CharField(max_length=10)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.member",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("deal", models.PositiveIntegerField()),
                ("par", models.PositiveSmallIntegerField()),
                ("starts_at", models.BigIntegerField()),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finish",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("time", models.BigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.game",
                    ),
                ),
                (
                    "racer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishes",
                        to="game.racer",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishes",
                        to="game.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MonthScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=30)),
                ("wins", models.PositiveSmallIntegerField()),
                ("points", models.PositiveIntegerField()),
                ("month", models.DateField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.group",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts_local.profile",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["group", "month", "points"], name="month_table")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("profile", "group", "month"), name="score_a_month"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("race", "profile"), name="racer_once"),
        ),
        migrations.AddConstraint(
            model_name="reaction",
            constraint=models.UniqueConstraint(fields=("to", "day", "by"), name="reaction_once"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("race", "number"), name="round_once"),
        ),
        migrations.AddConstraint(
            model_name="finish",
            constraint=models.UniqueConstraint(fields=("round", "racer"), name="finish_once"),
        ),
        migrations.RunPython(add_up_months, migrations.RunPython.noop),
    ]
