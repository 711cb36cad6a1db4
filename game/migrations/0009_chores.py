from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0008_ways_back"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                ("name", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("started_at", models.DateTimeField(null=True)),
                ("succeeded_at", models.DateTimeField(null=True)),
                ("report", models.TextField(default="")),
                ("failure", models.TextField(default="")),
            ],
        ),
    ]
