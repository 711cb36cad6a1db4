from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0003_keys_and_visits"),
        ("game", "0014_recovery"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_open",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outcome", "open")),
                fields=["profile", "played_at"],
                name="game_open",
            ),
        ),
        migrations.AddIndex(
            model_name="weekscore",
            index=models.Index(fields=["group", "profile"], name="week_scorers"),
        ),
    ]
