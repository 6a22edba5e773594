"""Rendering a page: one file with its styles, script, fonts and emblems inside."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from jinja2 import FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from m6spell.model.diagnostics import M6SpellError, Outcome
from m6spell.model.settings import SYSTEM_NAMES
from m6spell.model.source import Source
from m6spell.output.html.author_templates import explained, read_overrides, unused
from m6spell.output.html.looks import emblem, emblem_sprite, look_class, look_styles
from m6spell.output.html.markup import Writer
from m6spell.output.html.pictures import picture_html, picture_styles
from m6spell.output.html.typefaces import font_styles
from m6spell.output.runs import capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view.palette import Look
from m6spell.prose import Blocks, Runs

FOLDER = Path(__file__).parent
OURS = "m6spell/"  # before a name, it means our template even where the author has replaced it
CUSTOM_STYLES = "custom.css"
PICTURE_STYLES = "/* <pictures> */"  # filled in last, once it is known which the page shows
SCRIPT = '"use strict";\n{{\n{}\n{}}}'  # in a block, so that it makes no global names
# Nothing may be fetched, and no script may run but the one we wrote.
POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; font-src data:; img-src data:;"
    " style-src 'unsafe-inline'; script-src 'sha256-{}'"
)


def render_page(
    page: str,
    handout: Handout,
    writer: Writer,
    looks: Collection[Look],
    values: Mapping[str, object],
) -> Outcome[str]:
    """`page` is "cards" or "book". Raises M6SpellError for a mistake in an author's template."""
    options = handout.settings.print
    overrides = read_overrides(options.templates) if options.templates else {}
    script = SCRIPT.format(_joined("scripts/*.js"), _joined(f"scripts/{page}/*.js"))
    styles = [font_styles(options), look_styles(looks), PICTURE_STYLES]
    styles += [_joined("styles/*.css"), _joined(f"styles/{page}/*.css")]
    custom = overrides.get(CUSTOM_STYLES)
    context = {
        "title": printable(handout.grimoire.title),
        "system": SYSTEM_NAMES[handout.settings.system],
        "caster": handout.caster and capitalized(handout.caster.name),
        "options": options,
        "policy": Markup(POLICY.format(b64encode(sha256(script.encode()).digest()).decode())),
        "styles": Markup("\n".join(styles)),
        "custom_styles": Markup(custom.text if custom else ""),
        "script": Markup(script),
        "emblems": emblem_sprite(looks),
        "writer": writer,
        **values,
    }
    try:
        html = _environment(tuple(overrides.items())).get_template(f"{page}.html").render(context)
    except Exception as problem:  # a template is a program, and can fail in any way
        if not overrides:
            raise
        raise M6SpellError(explained(problem, overrides)) from problem
    pictures = picture_styles(handout.grimoire.pictures.named.values(), html)
    html = html.replace(PICTURE_STYLES, pictures, 1)
    notices = (each for source in overrides.values() for each in source.notices)
    return Outcome(html, (*notices, *unused(overrides, [*_our_templates(), CUSTOM_STYLES])))


def _read(paths: Iterable[Path]) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(paths)}


@cache
def _joined(pattern: str) -> str:
    return "\n".join(_read(FOLDER.glob(pattern)).values())


@cache
def _our_templates() -> dict[str, str]:
    return _read(FOLDER.glob("templates/*.html"))


@pass_context
def _runs(context: Context, runs: Runs) -> Markup:
    return Writer.runs(context["writer"], runs)


@pass_context
def _blocks(context: Context, blocks: Blocks) -> Markup:
    return Writer.blocks(context["writer"], blocks)


@lru_cache(maxsize=2)
def _environment(overrides: tuple[tuple[str, Source], ...]) -> ImmutableSandboxedEnvironment:
    """Kept between builds, since compiling templates costs more than a small page does."""

    def load(name: str) -> tuple[str, str | None, None] | None:
        if source := dict(overrides).get(name.lower()):
            return source.text, source.name, None
        text = _our_templates().get(name.removeprefix(OURS))
        return None if text is None else (text, None, None)

    environment = ImmutableSandboxedEnvironment(
        loader=FunctionLoader(load),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(runs=_runs, blocks=_blocks, emblem=emblem, look_class=look_class)
    environment.filters["picture"] = picture_html
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
