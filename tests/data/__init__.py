"""Test data: our own, which is in this folder, and other people's, which is read in place."""

import json
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
INPUTS = HERE / "inputs"  # boards and solutions; index.jsonl says what each means (model-labelled)
OUTSIDE = HERE.parents[2] / "shared" / "data" / "outside"


def outside(name):
    """The path of a public data file. Skips the test where the file is absent."""
    path = OUTSIDE / name
    if not path.is_file():
        pytest.skip(f"{name} is other people's data, and is not in ../shared/data/outside")
    return path


def careless_games():
    """1,000 games with `deal`, `moves` and `verdict`; lost ones have `stuck` and `back` too."""
    return [json.loads(line) for line in (HERE / "positions.jsonl").read_text().splitlines()]
