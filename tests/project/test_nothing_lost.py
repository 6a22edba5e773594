"""Whatever is imported, edited, renamed, deleted, undone or killed, nothing is lost or dangles.

Each spell's text has a word such as id7 that no other has, by which it is followed here. Each thing
that the author types has a word such as typed3.
"""

import io
import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from m6spell import project as ops
from m6spell.model.diagnostics import M6SpellError
from m6spell.project.links import links_in
from m6spell.project.passages import passage_at
from m6spell.rules.casters import known_spells
from tests.project.killing import killed_at
from tests.support import all_files

BOOKS = {
    "Fens": {
        "Light": "A reed id1 glows like a candle until dawn comes over the water.",
        "Bog Step": "You id2 walk on mud as on a paved road. It works like the *light* spell.",
        "Eel Call": "An eel id3 comes out of the nearest ditch and bites whom you name.",
    },
    "Peaks": {
        "Light": "One boulder id4 weighs no more than a loaf for as long as you hum.",
        "Bog Step": "A stair id5 of peat is cut into any cliff that you can touch.",
        "Crag": "A rock id6 rises to twice your height. It works like the *bog step* spell.",
    },
}
ENDINGS = ["", "\n\nFrogs fall silent.", "\n\nHerons leave."]
OUT, OWN = Path("b.spell"), Path("own.spell")
NAMES = st.sampled_from(["Light", "Bog Step", "Crag", "Glim", "Mud Walk"])
PICKS = st.integers(0, 11)
KILLS = st.none() | st.integers(0, 24)
REFUSALS = {"duplicate-spell", "file-changed", "nothing-to-undo", "bad-value"}


@dataclass
class Seen:
    project: ops.Project
    spells: dict  # by their id words
    typed: set  # each typed word, with its spell's id word
    known: set
    attempts: int


def seen():
    project = ops.load(pictures=False)
    wrong = [x for x in project.diagnostics if x.severity != "notice" and x.code != "review"]
    assert not wrong, wrong

    def word(spell):
        (only,) = re.findall(r"id\d+", spell.text)
        return only

    spells = {word(spell): spell for spell in project.grimoire.spells}
    assert len(spells) == len(project.grimoire.spells)
    typed = {(x, at) for at, spell in spells.items() for x in re.findall(r"typed\d+", spell.text)}
    (caster,) = project.grimoire.settings.casters.values()
    assert [each.name for each in Path().glob("*.day.json")] == [f"{caster.name}.day.json"]
    known = set(map(word, known_spells(project.grimoire, caster)))
    return Seen(project, spells, typed, known, ops.saved_day([], caster).attempts)


class AProject(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home, self.folder = Path.cwd(), tempfile.mkdtemp()
        os.chdir(self.folder)
        self.no_waiting = patch.object(os, "fsync", lambda handle: None)
        self.no_waiting.start()
        caster = 'attributes.Knowledge = 3\nskills.Arcane = 1\nspells = ["Anchor"]\n'
        Path("m6spell.toml").write_text(f"[casters.mira]\n{caster}")
        day = {"attempts": 2, "paid": {}, "locked_out": [], "open_choice": None, "wounds": 0}
        Path("mira.day.json").write_text(json.dumps({"format": 1, **day}))
        OWN.write_text("spell Anchor\n  level: 1\n  > It id0 stays.\n")
        self.numbers, self.done, self.now = count(10), [], seen()

    def teardown(self):
        self.no_waiting.stop()
        os.chdir(self.home)
        shutil.rmtree(self.folder)

    def spell(self, pick):
        words = sorted(self.now.spells.keys() - {"id0"})
        return words[pick % len(words)], self.now.spells[words[pick % len(words)]]

    def run(self, operation, kill, may_go=(), list_may_change=()):
        """Gives whether it was done."""
        before, files = self.now, all_files()
        try:
            change = operation(before.project)
        except M6SpellError as refusal:
            assert refusal.diagnostics[0].code in REFUSALS
            return False
        was_killed = killed_at(-1 if kill is None else kill, partial(ops.apply, change))
        after = self.now = seen()
        is_done = all(
            (x.file.read_bytes() if x.file.exists() else None) == x.after for x in change.edits
        )
        if not is_done:
            assert was_killed
            assert all(
                Path(x).read_bytes() == data for x, data in files.items() if x[-4:] != ".tmp"
            )
            return False
        assert before.spells.keys() - after.spells.keys() <= {*may_go}
        assert all(x in may_go or at in may_go for x, at in before.typed - after.typed)
        assert (before.known ^ after.known) <= {*may_go, *list_may_change}
        assert after.attempts == 2
        for word in before.spells.keys() & after.spells.keys():
            assert before.spells[word].source == after.spells[word].source
        come = (after.spells.keys() - before.spells.keys()) | {
            x for x, _ in after.typed - before.typed
        }
        self.done += [(change, come, before.known ^ after.known)] * bool(change.edits)
        return True

    @initialize()
    def start(self):
        self.import_a_book("Fens", ENDINGS[0], False, None, None)

    @rule(
        title=st.sampled_from(list(BOOKS)),
        ending=st.sampled_from(ENDINGS),
        is_retitled=st.booleans(),
        toggled=st.none() | st.integers(0, 2),
        kill=KILLS,
    )
    def import_a_book(self, title, ending, is_retitled, toggled, kill):
        stats = {"level": 1, "class": "wizard", "range": "5 feet"}
        book = [{"name": x, **stats, "text": text + ending} for x, text in BOOKS[title].items()]
        path = Path(f"{title}{' v2' * is_retitled}.json")
        read = ops.read_books([path], streams={path: io.BytesIO(json.dumps(book).encode())}).value
        offers = ops.offers(self.now.project, read, OUT)
        chosen = {at for at, each in enumerate(offers) if each.is_ticked != (at == toggled)}
        words = [re.search(r"id\d+", each["text"])[0] for each in book]
        absent = {x for at, x in enumerate(words) if at not in chosen} - self.now.spells.keys()
        if self.run(lambda project: ops.import_spells(project, read, OUT, chosen), kill):
            assert not absent & self.now.spells.keys()
            for spell in (self.now.spells[words[at]] for at in chosen):
                assert ending.strip() in spell.text or spell.review

    @rule(name=NAMES, file=st.sampled_from([OUT, OWN]), pick=PICKS, kill=KILLS)
    def write_a_spell(self, name, file, pick, kill):
        number, others = next(self.numbers), self.now.project.grimoire.spells
        link = others[pick % len(others)].name
        text = f"spell {name}\n  level: 1\n  source: Mine {number}\n  > See id{number} [[{link}]]."
        self.run(lambda project: ops.save_spells(project, file, "", text), kill)

    @precondition(lambda self: len(self.now.spells) > 1)
    @rule(pick=PICKS, name=st.none() | NAMES, kill=KILLS)
    def edit(self, pick, name, kill):
        _, spell = self.spell(pick)
        file = Path(spell.span.file)
        old = passage_at(file.read_text(), spell.span.line).text
        new = f"{old}\n  >\n  > And typed{next(self.numbers)}."
        new = new.replace(f"spell {spell.name}", f"spell {name or spell.name}", 1)
        self.run(lambda project: ops.save_spells(project, file, old, new), kill)

    @precondition(lambda self: len(self.now.spells) > 1)
    @rule(pick=PICKS, name=NAMES, kill=KILLS)
    def rename(self, pick, name, kill):
        (word, spell), before = self.spell(pick), self.now
        if self.run(lambda project: ops.rename_spell(project, spell, name), kill):
            assert self.now.spells[word].name == name
            for at, other in before.spells.items():
                linked = (before.project.grimoire.linked(x, other.source) for x in links_in(other))
                assert spell not in linked or name.casefold() in links_in(self.now.spells[at])

    @precondition(lambda self: len(self.now.spells) > 1)
    @rule(pick=PICKS, kill=KILLS)
    def delete(self, pick, kill):
        word, spell = self.spell(pick)
        if self.run(lambda project: ops.delete_spell(project, spell), kill, may_go=[word]):
            assert word not in self.now.spells

    @precondition(lambda self: len(self.now.spells) > 1)
    @rule(pick=PICKS)
    def learn(self, pick):
        word, spell = self.spell(pick)
        (name,) = self.now.project.grimoire.settings.casters
        self.run(lambda project: ops.set_known(project, name, [spell], True), None, (), [word])
        assert word in self.now.known

    @rule(name=st.sampled_from(["mira", "ann"]), kill=KILLS)
    def rename_the_caster(self, name, kill):
        (old,) = self.now.project.grimoire.settings.casters
        self.run(lambda project: ops.rename_caster(project, old, name), kill)

    @rule(pick=PICKS, kill=KILLS)
    def undo(self, pick, kill):
        change, come, relisted = self.done[-1 - pick % len(self.done)]
        self.run(lambda project: ops.undone(project, change), kill, come, relisted)


AProject.TestCase.settings = settings(max_examples=12, stateful_step_count=20)
TestAProject = AProject.TestCase
