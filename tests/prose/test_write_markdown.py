import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell import prose
from m6spell.prose import Heading, Item, Listed, Paragraph, Quote, Run
from m6spell.prose.read_markdown import read_markdown
from m6spell.prose.write_markdown import write_markdown

PIECES = [*"*_`\\[]()!|>#-+=~{}.:<&1", "a", "word", " ", " ", "{x}", "[[", "]]", "1. ", "__", "é"]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
RUNS = (
    st.lists(st.builds(Run, WORDS, st.booleans(), st.booleans()), min_size=1, max_size=4)
    .map(lambda runs: prose.stripped(tuple(runs)))
    .filter(bool)
)
PARAGRAPHS = st.builds(Paragraph, RUNS)
BLOCKS = st.one_of(
    PARAGRAPHS,
    st.builds(Heading, RUNS),
    st.builds(Quote, st.tuples(PARAGRAPHS)),
    st.builds(Listed, st.tuples(st.builds(Item, st.just("•"), st.tuples(PARAGRAPHS)))),
    st.builds(prose.table_of, st.tuples(st.tuples(RUNS, RUNS), st.tuples(RUNS))),
)


@settings(max_examples=400)
@given(BLOCKS)
def test_what_is_written_reads_back_with_the_same_words_and_blocks(block):
    read = read_markdown(write_markdown((block,)))
    assert list(prose.texts(read)) == list(prose.texts((block,)))
    assert [each.kind for each in prose.walk(read)] == [each.kind for each in prose.walk((block,))]


@pytest.mark.parametrize(
    "markdown",
    [
        "**Mishap.** You *fall*, for {harm} damage, as [[Drop]] does.",
        "***At Higher Levels.*** It lasts 2 * 3 turns, a_b, and is #1 <here> & [there].",
        "- one\n- two\n\n  1. three\n  2. four",
        "| d6 | Omen |\n| --- | :-: |\n| 1-6 | *an* owl \\| a bat |",
    ],
)
def test_plain_markdown_is_written_as_it_was_typed(markdown):
    assert write_markdown(read_markdown(markdown)) == markdown


def test_emphasis_that_markdown_cannot_end_is_drawn_in():
    runs = (Run("Mishap.", bold=True), Run("You fall"), Run(" far ", italic=True))
    assert write_markdown((Paragraph(runs),)) == "**Mishap**.You fall *far* "
