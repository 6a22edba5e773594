"""Shortcuts for the tests of the readers."""

import json
from textwrap import dedent

from m6spell.convert.pipeline import read_source
from m6spell.model.source import Source
from m6spell.prose.write_markdown import write_markdown


def reading_of(content, name="input", game=None):
    text = (
        dedent(content).lstrip("\n") if isinstance(content, str) else json.dumps(content, indent=1)
    )
    return read_source(Source(name, text), game)


def blocks_of(content, name="input", game=None):
    reading = reading_of(content, name, game)
    assert reading.diagnostics == ()
    return reading.blocks


def block_of(content, name="input", game=None):
    (block,) = blocks_of(content, name, game)
    return block


def text_of(block):
    return write_markdown(block.body)


def names(reading):
    return [block.name for block in reading.blocks]


def places(reading):
    return [(each.code, each.span.line) for each in reading.diagnostics]


def class_levels(block):
    return {each.name: each.level for each in block.classes}
