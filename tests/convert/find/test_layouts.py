"""The same two spells, in the layouts of many books."""

import pytest

from tests.convert.reading import block_of, blocks_of, class_levels, text_of

SPELLS = {
    "Reed Snare": "Reeds bind one foe for 1d6 rounds.",
    "Time of Frogs": "Frogs fall from a clear sky and hop away.",
}

# NAME and TEXT stand for the spell's. Each is level 2, with range 60 feet and duration 1 turn.
# (what opens the book, one spell, its classes)
LAYOUTS = {
    "level as a field": ("", "NAME\nLevel: 2\nDuration: 1 turn\nRange: 60 feet\nTEXT", ""),
    "level after each class": (
        "",
        "NAME\nSpell Level: Cleric, 2nd Level; Magic-User, 3rd Level\nRange: 60 feet\n"
        "Duration: 1 turn\nTEXT",
        "cleric 2, magic-user 3",
    ),
    "initials": (
        "",
        "### NAME\n\n**Spell Level:** C2, M3\n**Range:** 60 feet\n**Duration:** 1 turn\n\nTEXT",
        "cleric 2, magic-user 3",
    ),
    "level from a plain title": (
        "Second Level Druid Spells\n",
        "NAME\nRange: 60 feet\nDuration: 1 turn\nEffect: One thing within 120\nfeet\nTEXT",
        "druid 2",
    ),
    "class and level from two titles": (
        "CLERIC SPELLS\n\nFirst Level\n\nSecond Level\n\n",
        "NAME*\nRange: 60 feet\nDuration: 1 turn\n\nTEXT",
        "cleric 2",
    ),
    "nested headings": (
        "# Magic\n## Magic-User Spells\n### Level 2\n",
        "#### NAME\nDuration: 1 turn\nRange: 60 feet\n\nTEXT",
        "magic-user 2",
    ),
    "headings of one depth": (
        "## Illusionist Spells\n## 1st Level\n## 2nd Level\n",
        "## NAME\n*Duration:* 1 turn  \n*Range:* 60 feet\n\nTEXT",
        "illusionist 2",
    ),
    "a line for each class": (
        "",
        "NAME\nCleric Level 2\nMagic-User Level 3\nDuration: 1 turn\nRange: 60 feet\nTEXT",
        "cleric 2, magic-user 3",
    ),
    "a class in no table": (
        "",
        "NAME\n Bog Singer 2\n\nTarget: Caster\n\nRange: 60 feet\n\nDuration: 1 turn\n\nTEXT",
        "bog singer 2",
    ),
    "known and unknown classes": (
        "",
        "NAME\nDervish 2, Elf 3, Fey 4\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "dervish 2, elf 3, fey 4",
    ),
    "name beside the range": (
        "",
        "NAME\tRange: 60 feet\nArcane 2, Divine 3\tDuration: 1 turn\nTEXT",
        "arcane 2, divine 3",
    ),
    "name beside the range, by spaces": (
        "",
        "NAME Range: 60 feet\nCleric 2 Duration: 1 turn\nTEXT",
        "cleric 2",
    ),
    "name beside a tabbed range": (
        "",
        "NAME\tRange:\t60 feet\nCleric 2\tDuration:\t1 turn\nTEXT",
        "cleric 2",
    ),
    "fields between bars": (
        "",
        "**NAME**\n\nLvl: mag 2, wch 3 | R: 60 feet | D: 1 turn\n\nTEXT",
        "magician 2, witch 3",
    ),
    "school, sphere and two columns": (
        "Second-Level Spells\n\n",
        "NAME\n(Conjuration/Summoning)\nReversible\n\nSphere: Plant\n"
        "Range: 60 feet\tComponents: V, S\nDuration: 1 turn\tCasting Time: 5\n"
        "Area of Effect: 1 creature\tSaving Throw: Neg.\n\nTEXT",
        "",
    ),
    "two fields a line, by one space": (
        "",
        "NAME (Alteration)\nLevel: 2 Components: V, S\nRange: 60 feet Casting Time: 1 round\n"
        "Duration: 1 turn Saving Throw: None\nArea of Effect: Special\n"
        "Explanation/Description: TEXT",
        "",
    ),
    "tabs and no colons": (
        "",
        "NAME\nClerical Abjuration\nLevel\tCleric 2\nRange\t60 feet\nDuration\t1 turn\nTEXT",
        "cleric 2",
    ),
    "level in the title, short labels": (
        "",
        "NAME, Level 2 cleric, 3 wizard\nCT 1 R 60 feet D 1 turn\nSV none SR yes Comp V, S\nTEXT",
        "cleric 2, wizard 3",
    ),
    "pathfinder": (
        "",
        "NAME\nSchool conjuration (creation) [earth]; Level druid 2, sorcerer/wizard 3\nCASTING\n"
        "Casting Time 1 standard action\nComponents V, S\nEFFECT\nRange 60 feet\n"
        "Target one creature\nDuration 1 turn\nSaving Throw none; Spell Resistance yes\n"
        "DESCRIPTION\nTEXT",
        "druid 2, sorcerer 3, wizard 3",
    ),
    "pathfinder in bold": (
        "",
        "## NAME\n\n**School** evocation; **Level** bard 2\n\n### Casting\n\n"
        "**Casting Time** 1 round\n\n### Effect\n\n**Range** 60 feet\n\n**Duration** 1 turn\n\n"
        "### Description\n\nTEXT",
        "bard 2",
    ),
    "ranks and a prayer name": (
        "Rank 2 Holy Spells\n\n",
        "NAME\nPrayer name: The Boon of St Ide\nDuration: 1 turn\nRange: 60 feet\nTEXT",
        "holy 2",
    ),
    "schools in brackets": (
        "",
        "## NAME\n*2nd-level (conjuration; arcane, plants)*\n\n**Classes:** Druid, herald\n"
        "**Casting Time:** 1 action\n**Range:** 60 feet\n**Duration:** 1 turn\n\nTEXT",
        "arcane 2, druid 2, herald 2",
    ),
    "circles": (
        "",
        "NAME\n2nd-Circle Primordial, Wyrd (Conjuration)\nCasting Time: 1 action\n"
        "Range: 60 feet\nDuration: 1 turn\nTEXT",
        "primordial 2, wyrd 2",
    ),
    "a homebrew school": (
        "",
        "NAME\n2nd-level gestalt (ritual)\nCasting Time: 1 action\nRange: 60 feet\n"
        "Duration: 1 turn\nTEXT",
        "",
    ),
    "wiki page": (
        "",
        "NAME\nSource: Fen Lore\n\n2nd-level conjuration\n\nCasting Time: 1 action\n"
        "Range: 60 feet\nDuration: 1 turn\n\nTEXT\n\nSpell Lists. Druid, Ranger",
        "druid 2, ranger 2",
    ),
    "compendium page": (
        "",
        "NAME\n2 conjuration\nCasting Time: 1 action\nRange: 60 feet\nComponents: V S\n"
        "Duration: 1 turn\nClasses: Druid\nTEXT",
        "druid 2",
    ),
    "values under their labels": (
        "",
        "NAME\nLEVEL\n2nd\nCASTING TIME\n1 Action\nRANGE/AREA\n60 feet\nDURATION\n1 turn\n"
        "SCHOOL\nConjuration\nATTACK/SAVE\nNone\nDAMAGE/EFFECT\nControl\nTEXT\n"
        "Available For: DRUID WIZARD",
        "druid 2, wizard 2",
    ),
    "values under their labels, spaced": (
        "",
        "# NAME\n\nLevel\n\n2nd\n\nRange\n\n60 feet\n\nDuration\n\n1 turn\n\nTEXT",
        "",
    ),
    "nested list": (
        "",
        "1. **NAME**\n   - **Level:** 2\n   - **Range:** 60 feet\n   - **Duration:** 1 turn\n"
        "   - **Description:** TEXT",
        "",
    ),
    "named by a label": (
        "",
        "Name: NAME\nClass: Elf\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\nDescription:\nTEXT",
        "elf 2",
    ),
    "lower-case labels": ("", "NAME\nlevel: 2\nrange: 60 feet\nduration: 1 turn\nTEXT", ""),
    "text as the effect": (
        "",
        "NAME\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\nEffect: TEXT",
        "",
    ),
    "one line": ("", "**NAME** (Level: 2, Range: 60 feet, Duration: 1 turn) TEXT", ""),
    "one paragraph": ("Level 2 Spells\n\n", "NAME: Range: 60 feet. Duration: 1 turn. TEXT", ""),
    "fields after the text": (
        "# Level 2\n",
        "## NAME\n\nTEXT\n\n- Range: 60 feet\n- Duration: 1 turn",
        "",
    ),
    "fields at the end of the text": (
        "2nd Level Spells:\n\n",
        "NAME: TEXT Duration: 1 turn. Range: 60 feet.",
        "",
    ),
    "a table of labels and values": (
        "",
        "## NAME\n\n| | |\n|-|-|\n| **Level** | 2 |\n| **Range** | 60 feet |\n"
        "| **Duration** | 1 turn |\n\nTEXT",
        "",
    ),
    "a table with labels on top": (
        "",
        "## NAME\n\n| Level | Range | Duration |\n|-|-|-|\n| 2 | 60 feet | 1 turn |\n\nTEXT",
        "",
    ),
    "a table of the whole head": (
        "",
        "| NAME | Range: 60 feet |\n|-|-|\n| Cleric 2 | Duration: 1 turn |\n\nTEXT",
        "cleric 2",
    ),
    "tabbed labels on top": ("", "NAME\nLevel\tRange\tDuration\n2\t60 feet\t1 turn\nTEXT", ""),
    "a row for each spell": (
        "| Spell | Level | Range | Duration | Effect |\n|-|-|-|-|-|\n",
        "| NAME | 2 | 60 feet | 1 turn | TEXT |",
        "",
    ),
    "underlined": (
        "",
        "NAME\n--------\n\n2nd-level evocation\n\nRange: 60 feet\nDuration: 1 turn\n\nTEXT",
        "",
    ),
    "level line as a heading": (
        "",
        "### NAME\n#### 2nd-level evocation\n**Range**: 60 feet\n**Duration**: 1 turn\n\nTEXT",
        "",
    ),
    "level in the heading": (
        "",
        "### NAME (Magic-User 2)\nRange: 60 feet\nDuration: 1 turn\n\nTEXT",
        "magic-user 2",
    ),
    "callout": (
        "",
        "> [!spell] NAME\n> *Level 2 Evocation*\n> **Range:** 60 feet\n> **Duration:** 1 turn\n>\n"
        "> TEXT",
        "",
    ),
    "binder": (
        "<style>\n.phb { color: red }\n</style>\n",
        "<div class='spell'>\n\n#### NAME\n*2nd-level evocation*\n___\n- **Range:** 60 feet\n"
        "- **Duration:** 1 turn\n___\nTEXT\n\n</div>\n\n\\pagebreakNum",
        "",
    ),
    "inline fields of a vault": (
        "",
        "# NAME\nLevel:: 2\nRange:: 60 feet\nDuration:: 1 turn\n\nTEXT",
        "",
    ),
    "dashes for colons": ("", "NAME\nLevel - 2\nRange - 60 feet\nDuration - 1 turn\nTEXT", ""),
    "level from the book's list": (
        "Cleric Spells\n\n1st Level\n1. Damp\n\n2nd Level\n1. Reed Snare*\n2. Time of Frogs\n\n"
        "Spell Descriptions\n\n",
        "NAME\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "cleric 2",
    ),
    "level from a table of lists": (
        "## Wizard Spells\n\n| Level 1 | Level 2 |\n|-|-|\n| Damp | Reed Snare |\n"
        "| Dry | Time of Frogs |\n\n## Descriptions\n\n",
        "### NAME\nRange: 60 feet\nDuration: 1 turn\n\nTEXT",
        "wizard 2",
    ),
    "a class as a label": (
        "",
        "## NAME\n| Range: | 60 feet\n|-|-\n| Occult | 2\n| Duration: | 1 turn\n\nTEXT",
        "occult 2",
    ),
    "a class of two words": (
        "",
        "NAME\nLevel: hedge witch 2\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "hedge witch 2",
    ),
    "fields in a bracket": ("### L2\n", "**NAME** (R:60 feet, D:1 turn): TEXT", ""),
    "a mark and fields in a bracket": (
        "2nd Level Spells\n\n",
        "NAME (reversible, affects: one foe, duration: 1 turn, range: 60 feet) TEXT",
        "",
    ),
    "a label in no table comes first": (
        "",
        "NAME (Level 2)\nChanting: 3 breaths\nDistance: 60 feet\nDuration: 1 turn\nTEXT",
        "",
    ),
    "long labels in no table": (
        "",
        "### NAME\n- **Tier:** 2\n- **Sigils:** Any sigil of water, "
        "drawn on the back of the left hand in ink.\n- **Moon Sphere:** red\n"
        "- **Range:** 60 feet\n- **Duration:** 1 turn\n\nTEXT",
        "",
    ),
    "labels over values, between bars": (
        "",
        "## NAME\n\nLevel | Range | Duration\n\n2 | 60 feet | 1 turn\n\nTEXT",
        "",
    ),
    "labels with nothing to set them off": (
        "",
        "NAME\nLevel 2\nRange 60 feet Duration 1 turn\nTEXT",
        "",
    ),
    "a loosely worded level line": (
        "",
        "NAME\n2nd-level tide magic for druids\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "druid 2",
    ),
    "initials as the level line": (
        "",
        "NAME\nC2, M3\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "cleric 2, magic-user 3",
    ),
    "initials after the name": (
        "",
        "NAME (C2, MU3)\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "cleric 2, magic-user 3",
    ),
    "level before the name": ("", "Level 2: NAME\nRange: 60 feet\nDuration: 1 turn\nTEXT", ""),
    "level in Roman numerals": ("", "NAME\nLevel: II\nRange: 60 feet\nDuration: 1 turn\nTEXT", ""),
    "level beside other words in a title": (
        "## Level 2 - Hedge Magic\n",
        "### NAME\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "",
    ),
    "schools, some in no table": (
        "",
        "NAME (Alteration, Tide Magic)\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\nTEXT",
        "",
    ),
    "fields as headings": (
        "",
        "## NAME\n### Level: 2\n### Range\n60 feet\n### Duration\n1 turn\n\nTEXT",
        "",
    ),
    "labels with no value": (
        "",
        "NAME\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\nArea of Effect:\nSaving Throw:\nTEXT",
        "",
    ),
    "pictures and arrows": (
        "",
        "### 🐸 NAME[edit]\n▶ Level: 2\n- 🎯 **Range:** 60 feet\n- ⌛ **Duration:** 1 turn\n\nTEXT",
        "",
    ),
    "a forum's tags": (
        "",
        "[spoiler=NAME]\n[i]2nd-level evocation[/i]\n[b]Range:[/b] 60 feet\n"
        "[b]Duration:[/b] 1 turn\nTEXT\n[/spoiler]",
        "",
    ),
    "line breaks lost": (
        "",
        "#### NAME *2nd-level evocation* ___ - **Range:** 60 feet - **Duration:** 1 turn ___ TEXT",
        "",
    ),
    "folded away": (
        "# Spells\n\n",
        "<details><summary>NAME</summary>\n\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\n\n"
        "TEXT\n</details>",
        "",
    ),
    "numbered above the name": (
        "",
        "7:2\n\nNAME\nLevel: 2\nRange: 60 feet\nDuration: 1 turn\n\nTEXT",
        "",
    ),
}


def printed(layout, names):
    opening, pattern, _ = LAYOUTS[layout]
    spells = [pattern.replace("NAME", name).replace("TEXT", SPELLS[name]) for name in names]
    return opening + ("\n\n" if "\n\n" in pattern or "\n\n" in opening[:-1] else "\n").join(spells)


def summary(block):
    fields = (block.fields.get("range"), block.fields.get("duration"))
    classes = ", ".join(f"{name} {level}" for name, level in class_levels(block).items())
    return block.name, block.level, classes, *fields, text_of(block)


def expected(layout, name):
    return name, 2, LAYOUTS[layout][2], "60 feet", "1 turn", SPELLS[name]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_book(layout):
    blocks = blocks_of(printed(layout, SPELLS))
    assert list(map(summary, blocks)) == [expected(layout, name) for name in SPELLS]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_pasted_spell(layout):
    block = block_of(printed(layout, ["Time of Frogs"]))
    assert summary(block) == expected(layout, "Time of Frogs")


@pytest.mark.parametrize(
    "written",
    [
        "**Sink** - Level 2 - Range 60 feet - Duration 1 turn\n\nIt sinks.",
        "<table><tr><td>Sink</td><td></td></tr><tr><td>Level</td><td>2</td></tr>"
        "<tr><td>Range</td><td>60 feet</td></tr><tr><td colspan=2>It sinks.</td></tr></table>",
    ],
)
def test_a_stat_block_on_one_line_or_as_a_card(written):
    block = block_of(written)
    assert (block.name, block.level, block.fields["range"]) == ("Sink", 2, "60 feet")
    assert text_of(block) == "It sinks."
