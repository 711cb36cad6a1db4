"""Keeps a database and an export file of this release, which every later one must open.

Run it once for each release, as `python -m scripts.make_release_fixtures`, and commit what it
writes under tests/data/releases/. Those of earlier releases are never remade.
"""

import gzip
import json
import os
import tempfile
import tomllib
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parent.parent


def main(scratch: Path) -> None:
    # These need Django set up.
    from tests.operations.releases import RELEASES, first_visit, meet_a_friend, records, train
    from tests.playing import Table
    from tests.servers import Server

    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with Server(scratch / "data") as server:
        server.manage("publish_daily", "--days=1")
        visitor = first_visit(server)
        Table(visitor, "/deal/617/", pace=2_000).play("1a", "give-up")
        Table(visitor, "/deal/2/", pace=2_000).play("1a undo redo hint go-back:1").win()
        Table(visitor, "/daily/", pace=2_000).win()
        visitor.post("/deals/elsewhere/", {"deals": "3-10, 999999"})
        train(visitor)
        meet_a_friend(visitor)
        Table(visitor, "/deal/1/", pace=2_000).play("3a 3b undo")
        expected, export = records(visitor), visitor.get("/settings/export/")
        server.manage("backup", str(scratch / "backup"))

    folder = RELEASES / version
    folder.mkdir(parents=True, exist_ok=True)
    database = gzip.compress((scratch / "backup").read_bytes(), mtime=0)
    (folder / "freecell.sqlite3.gz").write_bytes(database)
    (folder / "export.json").write_bytes(export.content)
    (folder / "records.json").write_text(json.dumps(expected, indent=2) + "\n")
    print(f"Wrote {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
