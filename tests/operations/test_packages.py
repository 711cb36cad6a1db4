"""Installs the project as its users do. These fetch the dependencies."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.conftest import require
from tests.playing import Table
from tests.servers import ROOT, Server, clean_environment

from .tools import Visitor, complaint

pytestmark = pytest.mark.slow
NO_COMPILER = {"CC": "no-such-cc"}
NATIVE = "The solver runs as native code."
WEBASSEMBLY = "The solver runs as WebAssembly, since there is no native build."


def run(*command, cwd, **settings):
    environment = clean_environment(**settings)
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    """What a fresh clone would hold if everything here were committed."""
    require(shutil.which("git") and (ROOT / ".git").exists(), "git")
    copy = tmp_path / "check out"
    files = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), files.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    return copy


def wheel(checkout):
    """Built from the source distribution, which is so tested too."""
    run(sys.executable, "-m", "build", cwd=checkout)
    return next(checkout.glob("dist/*.whl"))


def git_url(checkout):
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    run(*git, "init", cwd=checkout)
    run(*git, "add", ".", cwd=checkout)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Test", cwd=checkout)
    return f"git+{checkout.as_uri()}"


def play_and_ask_for_a_hint(server):
    visitor = Visitor(server.url)
    table = Table(visitor)
    for path in set(re.findall(r'"(/static/[^"#]+)', table.response.text)):
        assert visitor.get(path).status_code == 200, path
    assert table.play("3a").data["moves"] == "1"
    assert 'data-hint="source"' in table.play("hint", ask="hint").response.text


@pytest.mark.parametrize(
    ("source", "machine", "host"),
    [
        (wheel, {}, NATIVE),
        (git_url, NO_COMPILER, WEBASSEMBLY),
    ],
    ids=["a wheel", "a git URL with no compiler"],
)
def test_once_installed_it_plays_and_hints_from_an_empty_folder(
    tmp_path, checkout, source, machine, host
):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install")
    options = ("--no-compile", "-c", ROOT / "constraints.txt")
    run(*pip, *options, source(checkout), cwd=tmp_path, **machine)
    languages = {path.parts[-3] for path in checkout.glob("locale/*/*/*.po")}
    shutil.rmtree(checkout)

    server = Server(tmp_path / "data")
    server.program, server.root = [tmp_path / "venv/bin/freecell"], tmp_path / "empty"
    server.root.mkdir()
    with server:
        play_and_ask_for_a_hint(server)
    assert host in server.log.read_text()
    assert not list(server.root.iterdir())

    compiled = {path.parts[-3] for path in tmp_path.glob("venv/lib/*/*/freecell/locale/*/*/*.mo")}
    assert compiled == languages
    with pytest.raises(subprocess.CalledProcessError) as failure:
        server.manage("check", DATABASE_URL="postgres:///cards")
    assert "the `postgres` extra" in failure.value.stderr


def try_run_script(checkout, **settings):
    environment = clean_environment(**settings)
    return subprocess.run([checkout / "run"], env=environment, capture_output=True, text=True)


def test_the_run_script_names_an_old_python(tmp_path, checkout):
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o700)
    assert "3.11 or later (found: Python 3.9.2)" in complaint(try_run_script(checkout, PYTHON=old))


def test_the_run_script_installs_and_hints_with_no_compiler(tmp_path, checkout):
    settings = {"PYTHON": sys.executable, **NO_COMPILER}
    assert "--workers" in run(checkout / "run", "--help", cwd=tmp_path, **settings)
    server = Server(tmp_path / "data", root=checkout, **settings)
    server.program = [checkout / ".venv/bin/freecell"]
    with server:
        play_and_ask_for_a_hint(server)
    assert WEBASSEMBLY in server.log.read_text()
