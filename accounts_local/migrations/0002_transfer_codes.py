from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts_local", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="transfer",
            name="code_hash",
            field=models.CharField(blank=True, max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="transfer",
            name="used_at",
            field=models.DateTimeField(null=True),
        ),
    ]
