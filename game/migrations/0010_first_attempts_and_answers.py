import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0002_transfer_codes"),
        ("game", "0009_chores"),
    ]

    operations = [
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SeriesPlace",
            fields=[
                (
                    "profile",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="accounts_local.profile",
                    ),
                ),
                ("deal", models.PositiveIntegerField()),
                ("at", models.BigIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_answers",
        ),
        migrations.RemoveField(
            model_name="game",
            name="went_back",
        ),
        migrations.AddField(
            model_name="game",
            name="is_first",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="answer",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="answers",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.game"
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("challenge", "game"), name="answer_once"),
        ),
    ]
