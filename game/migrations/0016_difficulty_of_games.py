from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0003_keys_and_visits"),
        ("game", "0015_indexes_for_large_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="difficulty",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("cells", 4), ("counts", True), ("difficulty__isnull", True)),
                fields=["profile", "played_at"],
                name="game_unrated",
            ),
        ),
    ]
