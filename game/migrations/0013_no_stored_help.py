from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0012_no_slots"),
    ]

    operations = [
        migrations.RemoveField(model_name="game", name="winnable_to"),
        migrations.RemoveField(model_name="game", name="lost_from"),
        migrations.RemoveField(model_name="game", name="quiet"),
        migrations.RemoveField(model_name="game", name="plan"),
    ]
