"""Commands for one caster take turns."""

import json
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.support import ROOT, typed

CAST = "cast Thistle Volley --caster mira --roll"
ROUNDS = 5
# Each waits for a line, so that all start at the same instant, and dawdles before it saves.
CASTER = f"""
import sys, time
sys.path.insert(0, {str(ROOT)!r})
from m6spell.cli import main
sys.addaudithook(lambda event, args: event == "os.rename" and time.sleep(0.02))
for line in sys.stdin:
    main(line.split(), standalone_mode=False)
    print("done", flush=True)
"""
HOLDER = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from m6spell import project
project.perform([], lambda: print("done", flush=True) or input())
"""

pytestmark = pytest.mark.usefixtures("project")


def started(script):
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", script], stdin=pipe, stdout=pipe, text=True)


def attempts():
    return json.loads(Path("mira.day.json").read_text())["attempts"]


def test_four_casts_at_the_same_instant_all_count():
    casters = [started(CASTER) for _ in range(4)]
    for _ in range(ROUNDS):
        for caster in casters:
            print(f"{CAST} 1,2", file=caster.stdin, flush=True)
        assert all("done\n" in caster.stdout for caster in casters)
    for caster in casters:
        caster.communicate()
    assert attempts() == 4 * ROUNDS
    assert list(Path().glob(".*")) == []


def test_a_day_that_is_held_is_busy_until_its_command_is_killed(monkeypatch):
    with started(HOLDER) as holder, monkeypatch.context() as patch:
        assert holder.stdout.readline() == "done\n"
        patch.setattr("m6spell.project.locking.WAIT_SECONDS", 0.1)
        assert "day-busy" in typed(f"{CAST} 1,2").stderr
        assert typed("odds --caster mira").exit_code == 0
        holder.kill()
    assert (typed(f"{CAST} 1,2").exit_code, attempts()) == (0, 1)


def test_a_question_left_unanswered_holds_nobody_up(monkeypatch):
    def cast_meanwhile(*_, **__):
        subprocess.run([sys.executable, "-c", CASTER], input=f"{CAST} 1,2", text=True, check=True)

    monkeypatch.setattr("m6spell.cli.play.teller.has_terminal", lambda: True)
    monkeypatch.setattr(click, "confirm", cast_meanwhile)
    assert ("day-changed" in typed(f"{CAST} 3,3").stderr, attempts()) == (True, 1)
