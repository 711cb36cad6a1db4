from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0011_one_clean_win"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="game_in_hand",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_ended",
        ),
        migrations.RemoveField(
            model_name="game",
            name="hand",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outcome", "open")), fields=["profile"], name="game_open"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outcome", "open"), _negated=True),
                fields=["profile", "played_at", "uid"],
                name="game_over",
            ),
        ),
    ]
