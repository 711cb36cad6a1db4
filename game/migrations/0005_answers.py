from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0002_transfer_codes"),
        ("game", "0004_groups"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["rival"], name="game_answers"),
        ),
    ]
