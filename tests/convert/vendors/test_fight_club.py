from tests.convert.reading import class_levels, names, places, reading_of, text_of

COMPENDIUM = """
    <?xml version="1.0" encoding="UTF-16"?>
    <compendium version="5">
      <monster><name>Hag</name><spells>Sink</spells>
        <legendary><name>Cackle</name><text>She laughs.</text></legendary></monster>
      <spell>
        <name>Gnat Sting</name><school>C</school><ritual>YES</ritual><time>1 action</time>
        <classes>School: Conjuration, Druid [2024], Cleric (Swarm), Touch Spells</classes>
        <text>It bites &amp; stings.</text><text/>
        <text>Source: Spells of the Fens p. 12</text>
        <roll>1d4</roll>
      </spell>
      <spell><name>Sink</name><classes>Witch</classes></spell>
      <spell><name>Mire</name><level>2</level><school>EV</school><text>Mud.</text></spell>
    </compendium>
"""


def test_compendium():
    reading = reading_of(COMPENDIUM)
    assert (names(reading), len(reading.left_out)) == (["Gnat Sting", "Mire"], 2)
    sting, mire = reading.blocks
    assert (sting.level, sting.ritual, sting.span.line) == (0, True, 5)
    assert (text_of(sting), sting.book) == ("It bites & stings.", "Spells of the Fens")
    assert (class_levels(sting), sting.tags) == ({"druid": None}, ("swarm",))
    assert (mire.level, mire.fields["school"]) == (2, "evocation")


def test_a_slip_costs_only_its_spell():
    reading = reading_of(COMPENDIUM.replace("&amp;", "&"))
    assert (names(reading), places(reading)) == (["Mire"], [("bad-xml", 8)])
    assert reading.blocks[0].span.line == 13
