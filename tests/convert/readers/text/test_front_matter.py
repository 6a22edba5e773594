from tests.convert.reading import block_of, blocks_of, class_levels, text_of


def test_a_page_with_all_its_fields_in_front():
    block = block_of("""\
        ---
        layout: spell
        title: Reed Snare
        level: 2
        school: Conjuration
        casting_time: 1 action
        range: 60 feet
        components: [V, S, M]
        material: a reed
        classes: [Druid, Ranger]
        ritual: true
        source: Fen Lore
        ---
        # Reed Snare

        Reeds bind one foe.
    """)
    assert (block.name, block.game, class_levels(block)) == (
        "Reed Snare",
        "5e",
        {"druid": 2, "ranger": 2},
    )
    assert block.fields["components"] == "V, S, M (a reed)"
    assert (block.ritual, block.book, block.stats) == (True, "Fen Lore", ())
    assert text_of(block) == "Reeds bind one foe."


def test_the_page_s_own_fields_win_and_tags_give_classes():
    block = block_of("""\
        ---
        title: "Reed Snare"
        range: far
        tags: [spell/class/druid, level2, favourite]
        ---
        **2nd-level conjuration**

        **Range**: 60 feet

        Reeds bind one foe.
    """)
    assert (block.name, class_levels(block), block.tags) == ("Reed Snare", {"druid": 2}, ())
    assert (block.fields["range"], block.stats, block.span.line) == ("60 feet", (), 6)


def test_a_note_is_named_by_its_file():
    note = "*2nd-level conjuration*\n\n**Range:** 60 feet\n\nReeds bind one foe."
    assert block_of(note, "vault/reed-snare.md").name == "Reed Snare"


def test_another_page_is_no_spell():
    assert blocks_of("---\ntitle: Travel\nlevel: 2\n---\nRoads are long.") == ()
