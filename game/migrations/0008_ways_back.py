from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0007_deals")]

    operations = [
        migrations.RunSQL(
            "UPDATE game_game SET went_back = TRUE"
            " WHERE id IN (SELECT game_id FROM game_event WHERE kind = 'go-back')",
            migrations.RunSQL.noop,
        ),
    ]
