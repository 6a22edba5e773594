import pytest

from m6spell.model.diagnostics import M6SpellError
from m6spell.output.html.book import book_html
from m6spell.output.html.cards import cards_html
from tests.output.html.samples import handout
from tests.support import run


def with_templates(folder, files, encoding="utf-8"):
    for name, text in files.items():
        (folder / name).write_text(text, encoding=encoding)
    return handout(templates=str(folder))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_template_can_build_on_ours(tmp_path, encoding):
    files = {
        "Card.html": '{% extends "m6spell/card.html" %}\r\n'
        '{% block notes %}{% include "sign.html" %}{% endblock %}',
        "sign.html": "{{ card.name }} © us",
        "custom.css": ".card{#not-jinja: 1}",
    }
    outcome = cards_html(with_templates(tmp_path, files, encoding))
    assert '"notes">Wildfire © us<' in outcome.value
    assert ".card{#not-jinja: 1}" in outcome.value
    assert outcome.diagnostics == ()


def test_a_card_of_the_authors_own_is_still_laid_on_sheets(visit, tmp_path):
    files = {"card.html": '<article class="card front">{{ card.name }}</article>'}
    page = visit(cards_html(with_templates(tmp_path, files)).value)
    assert page.locator(".sheet .front").count() == 8  # with the rules, day, terms and credits


def test_an_edit_to_a_template_is_seen(tmp_path):
    for word in ("first", "second"):
        assert book_html(with_templates(tmp_path, {"book.html": word})).value == word


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ entry.nmae }}", "the value has no attribute 'nmae'"),
        ("{{ entry|shout }}", "No filter named 'shout'"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ 5|blocks }}", "not iterable"),
        ('{% include "absent.html" %}', 'no template named "absent.html"'),
        ('{% include "../spell.html" %}', "no template named"),
        ('{% include "spell.html" %}', "without end"),
        ("{{ entry.__class__.__mro__ }}", "unsafe"),
        ("{{ entries.clear() }}", "unsafe"),
    ],
)
def test_a_mistake_has_its_file_and_line(tmp_path, mistake, words):
    with pytest.raises(M6SpellError) as raised:
        book_html(with_templates(tmp_path, {"spell.html": f"<p>\n\n  {mistake}\n</p>"}))
    (found,) = raised.value.diagnostics
    assert (found.code, str(found.span)) == ("bad-template", f"{tmp_path / 'spell.html'}:3:3")
    assert words in found.message


def test_a_misnamed_template_is_pointed_out(tmp_path):
    (found,) = cards_html(with_templates(tmp_path, {"crad.html": ""})).diagnostics
    assert (found.code, found.hint) == ("unused-template", "did you mean card.html?")


def test_the_folder_is_named_in_the_settings(tmp_path):
    (tmp_path / "one.spell").write_text("spell One\nlevel: 1\n> Words.")
    (tmp_path / "m6spell.toml").write_text('[print]\ntemplates = "mine"')
    command = ("build", tmp_path, "--format", "html", "-o", tmp_path / "out")
    refused = run(*command)
    assert refused.exit_code == 1
    assert "no-template-folder" in refused.stderr
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "book.html").write_text("{{ entries[0].view.name }}")
    assert run(*command).exit_code == 0
    assert (tmp_path / "out" / "book.html").read_text().startswith("One<!--")
