from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0002_transfer_codes"),
        ("game", "0005_answers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["profile", "deal"], name="game_of_deal"),
        ),
    ]
