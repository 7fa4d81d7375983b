"""A slip of the hand on the command line costs no data, and passes nothing."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sonarbox import SonarBox
from sonarbox.files.config import read_config
from tests.promises.test_format2 import FORMAT2
from tests.support.command import SCENARIOS, sonarbox

SHORT = SCENARIOS / "muuteekoku-pass.toml"
REAL = 'box = "pi"\n[pins.r1s1]\nup = 1980\n'
LANE = 'box = "pi"\nlayout = "lane"\n'
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def club(tmp_path, monkeypatch):
    """A data folder with two games and a config, in the working folder."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(FORMAT2 / "club", tmp_path / "club"))


def without_games(data):
    (data / "journal.sqlite").unlink()


def without_the_last_move(data):
    with closing(sqlite3.connect(data / "journal.sqlite")) as db, db:
        db.execute("DELETE FROM actions WHERE number = 5")
        db.execute("UPDATE games SET actions = 4 WHERE actions = 5")


def without_config(data):
    (data / "box.toml").unlink()


@pytest.mark.parametrize("lose", [without_games, without_the_last_move, without_config])
def test_a_backup_that_holds_more_is_replaced_only_by_force(club, lose):
    backup = Path(shutil.copy(FORMAT2 / "backup.zip", "box.zip"))
    assert sonarbox("backup", backup, "--data", club).returncode == 0
    good = backup.read_bytes()
    lose(club)
    run = sonarbox("backup", backup, "--data", club)
    assert (run.returncode, "--force" in run.stderr, backup.read_bytes()) == (2, True, good)
    assert sonarbox("backup", backup, "--data", club, "--force").returncode == 0
    assert backup.read_bytes() != good


@pytest.mark.parametrize(
    "command",
    [
        ["verify", SHORT, "--html"],
        ["verify", SHORT, "--junit"],
        ["verify", SHORT, "--trace"],
        ["replay", FORMAT2 / "healthy.jsonl", "--html"],
        ["replay", FORMAT2 / "healthy.jsonl", "--junit"],
        ["backup", "--force", "--data", "club"],
        ["card", "--data", "club"],
        ["export", "--data", "club", "--out"],
    ],
    ids=lambda command: f"{command[0]} {command[-1]}",
)
def test_an_output_replaces_no_file_of_another_kind(club, command):
    others = {
        "rulebook.pdf": b"%PDF-1.4 /Title (The rules)",
        "index.html": b"<!doctype html><title>The club</title>",
        "deck.xlsx": b"PK\x03\x04",
    }
    for name, content in others.items():
        Path(name).write_bytes(content)
    (club / "journal.sqlite-wal").touch()
    targets = [*others, "club/journal.sqlite", "club/journal.sqlite-wal"]
    before = {target: Path(target).read_bytes() for target in targets}
    for target in targets:
        run = sonarbox(*command, target)
        assert (run.returncode, target in run.stderr.replace("\\", "/")) == (2, True), run.stderr
    assert {target: Path(target).read_bytes() for target in targets} == before


def test_each_output_replaces_its_own_kind_and_not_its_neighbours(club):
    outputs = ("--html", "a", "--junit", "b", "--trace", "c")
    for _ in range(2):
        assert sonarbox("verify", SHORT, *outputs).returncode == 0
        assert sonarbox("card", "card.pdf", "--data", club).returncode == 0
    trace = Path("c").read_bytes()
    assert sonarbox("verify", SHORT, "--html", "c").returncode == 2
    assert Path("c").read_bytes() == trace


def test_a_kit_replaces_no_pdf_of_somebody_elses(club):
    Path("rules-a4.pdf").write_bytes(b"%PDF-1.4 /Title (The rules)")
    before = files_in(club.parent)
    assert sonarbox("kit", "--out", ".").returncode == 2
    assert files_in(club.parent) == before


READERS = [["verify", SHORT], ["doctor"], ["backup", "box.zip"], ["export"], ["card", "card.pdf"]]


@pytest.mark.parametrize("command", READERS, ids=lambda command: command[0])
def test_a_mistyped_data_folder_is_named_and_not_made(club, monkeypatch, command):
    named = sonarbox(*command, "--data", "clbu")
    monkeypatch.setenv("SONARBOX_DATA", "clbu")
    for run in (named, sonarbox(*command)):
        assert (run.returncode, "clbu" in run.stderr, run.stdout) == (2, True, "")
    assert [path.name for path in club.parent.iterdir()] == ["club"]


def link_to_nowhere(config):
    config.unlink()
    config.symlink_to("/media/stick/box.toml")


def as_notepad_saves_it(config):
    config.rename(config.with_name("box.toml.txt"))


@pytest.mark.parametrize(
    "mislay", [pytest.param(link_to_nowhere, marks=needs_links), as_notepad_saves_it]
)
def test_a_config_that_is_out_of_reach_is_not_taken_for_the_simulators(club, monkeypatch, mislay):
    mislay(club / "box.toml")
    monkeypatch.setenv("SONARBOX_DATA", str(club))
    for command in (*READERS[:3], ["calibrate", "cord"], ["serve", "--port=0"]):
        run = sonarbox(*command)
        assert (run.returncode, "box.toml" in run.stderr) == (2, True), command
    with pytest.raises(ValueError, match=r"box\.toml"):
        SonarBox()


@needs_links
def test_a_journal_that_is_out_of_reach_is_not_replaced_by_an_empty_one(club):
    (club / "journal.sqlite").unlink()
    (club / "journal.sqlite").symlink_to("/media/stick/journal.sqlite")
    run = sonarbox("serve", "--port=0", "--data", club)
    assert (run.returncode, "/media/stick" in run.stderr) == (2, True)
    assert (club / "journal.sqlite").is_symlink()


def test_a_script_does_not_play_itself_in_a_mistyped_folder(club, monkeypatch):
    monkeypatch.setenv("SONARBOX_DATA", "clbu")
    with pytest.raises(ValueError, match="clbu"):
        SonarBox()


def test_a_command_that_makes_the_folder_says_so(club, at_the_box):
    assert "is new" in sonarbox("restore", FORMAT2 / "backup.zip", "--data", "other").stdout
    assert "is new" not in sonarbox("restore", FORMAT2 / "backup.zip", "--data", "other").stdout
    assert f"{at_the_box.data} is new" in at_the_box().stop()
    assert "is new" not in at_the_box().stop()


@pytest.mark.parametrize("model", [["--mock"], ["--box", "sim"]])
def test_the_model_never_calibrates_a_real_box(club, model):
    (club / "box.toml").write_text(REAL)
    before = files_in(club)
    for place in (["--data", club], ["--config", club / "box.toml"]):
        run = sonarbox("calibrate", "r1s1", *model, *place)
        assert (run.returncode, "Nothing was saved" in run.stdout) == (0, True)
    assert files_in(club) == before


def test_a_service_on_the_model_never_writes_a_real_boxs_config(serve):
    (serve.data / "box.toml").write_text(REAL)
    served = serve("--mock")
    for change in ({"rules": {"hull": 2}}, {"brightness": 0.9}):
        saved = served.call("PATCH", "/api/settings", change).json()
    assert (saved["rehearsal"], saved["rules"]["hull"], saved["brightness"]) == (True, 2, 0.9)
    assert (serve.data / "box.toml").read_text() == REAL


@pytest.mark.parametrize(
    "config", ["[access]\npairing = false\n", "[exhibit]\n", "box = ?\n[access]\npairing = false\n"]
)
def test_a_restore_never_turns_pairing_on(club, config):
    (club / "box.toml").write_text(config)
    assert sonarbox("restore", FORMAT2 / "backup.zip", "--data", club).returncode == 0
    restored = read_config(club / "box.toml")
    assert (restored.pairs_phones, restored.pin("r2s3").up) == (False, 1100)


@pytest.mark.parametrize(
    ("backed_up", "present", "layout"),
    [(REAL, LANE, "lane"), (LANE, REAL, "full"), (LANE, 'box = "pi"\n', "lane")],
)
def test_games_move_between_a_lane_and_a_full_box_and_each_keeps_its_config(
    club, backed_up, present, layout
):
    (club / "box.toml").write_text(backed_up)
    assert sonarbox("backup", "games.zip", "--data", club).returncode == 0
    Path("other").mkdir()
    Path("other/box.toml").write_text(present)
    assert "Games: 2." in sonarbox("restore", "games.zip", "--data", "other").stdout
    assert read_config(Path("other/box.toml")).layout == layout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_no_copy_of_a_config_is_open_to_more_people_than_the_config(club):
    (club / "box.toml").chmod(0o600)
    assert sonarbox("calibrate", "r1s1", "--data", club).returncode == 0
    assert sonarbox("restore", FORMAT2 / "backup.zip", "--data", club).returncode == 0
    assert {path.stat().st_mode & 0o077 for path in club.glob("box.toml*")} == {0}


def says_unfinished(junit, html):
    (failure,) = ElementTree.parse(junit).iter("failure")
    texts = (failure.get("message"), Path(html).read_text("utf-8"))
    return all("did not finish" in text and "passed" not in text for text in texts)


@pytest.mark.parametrize("bad", [["missing.toml"], ["--soak", "long"], ["--data", "clbu"]])
def test_last_nights_reports_do_not_stand_for_a_run_that_never_began(club, bad):
    reports = ("--junit", "a.xml", "--html", "a.html")
    assert sonarbox("verify", SHORT, *reports).returncode == 0
    assert sonarbox("verify", *bad, *reports).returncode == 2
    assert says_unfinished("a.xml", "a.html")


def test_the_reports_of_a_run_that_is_killed_say_so(club):
    command = [sys.executable, "-m", "sonarbox", "verify", "--soak", "999h"]
    command += ["--junit", "a.xml", "--html", "a.html"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert says_unfinished("a.xml", "a.html")
