from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_families_and_erasures"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailydeal",
            name="held",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
