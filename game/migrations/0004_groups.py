import django.db.models.deletion
from django.db import migrations, models

import accounts_local.codes
import accounts_local.tokens
import game.models.groups


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0002_transfer_codes"),
        ("game", "0003_held_days"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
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
                ("name", models.CharField(max_length=60)),
                ("made_on", models.DateField()),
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
            ],
        ),
        migrations.CreateModel(
            name="DayScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("kind", models.CharField(max_length=8)),
                ("moves", models.PositiveIntegerField(null=True)),
                ("clock", models.PositiveIntegerField(null=True)),
                ("points", models.PositiveIntegerField()),
                (
                    "profile",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts_local.profile",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.group",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["group", "day"], name="day_table")],
                "constraints": [
                    models.UniqueConstraint(fields=("profile", "group", "day"), name="score_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=30)),
                ("is_owner", models.BooleanField(default=False)),
                ("since", models.DateField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="game.group",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="accounts_local.profile",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "profile"), name="member_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("is_owner", True)), fields=("group",), name="one_owner"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="WeekScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=30)),
                ("monday", models.DateField()),
                ("wins", models.PositiveSmallIntegerField()),
                ("points", models.PositiveIntegerField()),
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
                "indexes": [models.Index(fields=["group", "monday", "points"], name="week_table")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("profile", "group", "monday"), name="score_a_week"
                    )
                ],
            },
        ),
    ]
