import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0002_transfer_codes"),
        ("game", "0006_games_by_deal"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayedDeals",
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
                ("won", models.BinaryField()),
                ("lost", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="WonElsewhere",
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
                ("deals", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="went_back",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
