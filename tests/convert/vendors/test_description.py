import pytest

from m6spell.convert.vendors.description import blocks_in, plain_blocks
from m6spell.prose.write_markdown import write_markdown

TABLE = "| d4 | Mood |\n| --- | --- |\n| 1 | Calm |\n| 2–4 | Cross |"


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("One.\n   Two.", "One.\n\nTwo."),
        ("It breaks off in the\nmiddle.", "It breaks off in the middle."),
        ("Pick:\n* one\n\n• two\nThen go.", "Pick:\n\n- one\n- two\n\nThen go."),
        ("    - one\n      - inner\n    - two", "- one\n\n  - inner\n- two"),
        (TABLE.replace("\n", "\n\n"), TABLE),
        (f"{TABLE}\n{TABLE}", f"{TABLE}\n\n{TABLE}"),
        (
            f"Roll. Table: Moods {TABLE} It lasts. {TABLE}".replace("\n", " "),
            f"Roll.\n\n**Moods**\n\n{TABLE}\n\nIt lasts.\n\n{TABLE}",
        ),
        ("Choose one. _Thick Hide._ You harden.", "Choose one.\n\n*Thick Hide.* You harden."),
        ("2*level feet for 3*level rounds", r"2\*level feet for 3\*level rounds"),
        ("Use *mend* if HD < 4 or > 9.", "Use *mend* if HD < 4 or > 9."),
    ],
)
def test_loose_markdown(written, clean):
    assert write_markdown(blocks_in(written)) == clean
    assert write_markdown(blocks_in(clean)) == clean


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("Roll:\nd4 | Mood\n1 | Calm\n2–4 | Cross", f"Roll:\n\n{TABLE}"),
        ("d4\tMood\n1\tCalm\n2–4\tCross", TABLE),
        ("Moods. d4: Mood\n1: Calm\n2–4: Cross", f"**Moods**\n\n{TABLE}"),
        (
            "Ground Table\nFirm. Safe: 1–6\nSoft. Sunk: 1, Safe: 2–6",
            "| Ground | Sunk | Safe |\n| --- | --- | --- |\n| Firm | — | 1–6 |\n| Soft | 1 | 2–6 |",
        ),
        ("Speed: fast\nSize: small\nMood: cross", "Speed: fast\n\nSize: small\n\nMood: cross"),
        ("Go.\n    At Higher Levels: More.", "Go.\n\n**At Higher Levels.** More."),
        ("*Marked* spells", r"\*Marked\* spells"),
    ],
)
def test_plain_text(written, clean):
    assert write_markdown(plain_blocks(written)) == clean


@pytest.mark.parametrize(
    ("html", "clean"),
    [
        ("<p>One\nline.<p>Two<br>Three", "One line.\n\nTwo\n\nThree"),
        ("<p>2 * 3 *stars* &lt;b&gt; a < b</p>", r"2 * 3 \*stars\* <b> a < b"),
        ("<p># of rounds</p>", r"\# of rounds"),
        ("<p><b>Mishap.</b>You fall.</p>", "**Mishap.** You fall."),
        ("<p><b>Mis</b><b>hap </b><i><em>now</em></i></p>", "**Mishap** *now*"),
        ('<p><a href="javascript:x">mend</a><img src=x><script>x()</script></p>', "mend"),
        ("<ol start=3><li><p>a</p><ul><li>b</ul><li>c</ol>", "3. a\n\n   - b\n4. c"),
        (
            "<table><tr><td><b>d4<td>Mood<tr><td>1<td>Calm<tr><td>2–4<td>Cross</table>".replace(
                "<b>d4", "<b>d4</b>"
            ),
            TABLE,
        ),
        (
            "<table><tr><th colspan=2>Moods<tr><th>d4<th>Mood<tr><td>1<td><p>a|b</p><p>c</table>",
            "**Moods**\n\n| d4 | Mood |\n| --- | --- |\n| 1 | a\\|b c |",
        ),
        (
            "<table><tr><th>A<th>B<tr><td rowspan=2>1<td>x<tr><td>y</table>",
            "| A | B |\n| --- | --- |\n| 1 | x |\n|  | y |",
        ),
        ("<table><tr><td>One.</td></tr><tr><td>Two.</td></tr></table>", "One.\n\nTwo."),
        ("<p>One.</p></body></html><p>Two.</p>", "One.\n\nTwo."),
        pytest.param("<p>Go." + "<font size=2><p>On." * 200, "Go." + "\n\nOn." * 200, id="fonts"),
        (
            "<table>Roll once.<caption>Moods</caption><tr><td>d4<td>Mood<tr><td>1<td>Calm</table>",
            "Roll once.\n\n**Moods**\n\n| d4 | Mood |\n| --- | --- |\n| 1 | Calm |",
        ),
        (
            "<table><tr><td><b>AC</b><td>12<tr><td><b>Mood</b><td>Cross</table>",
            "|  |  |\n| --- | --- |\n| **AC** | 12 |\n| **Mood** | Cross |",
        ),
        ("<b>Bold.</b> One.\nTwo.", "**Bold.** One.\n\nTwo."),
    ],
)
def test_html(html, clean):
    assert write_markdown(blocks_in(html)) == clean
