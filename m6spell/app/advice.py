"""Hints are written for the commands. Here they name the app's own controls."""

import re

IN_THE_APP = {
    r'(?:give a caster )?the line magic = "([^"]+)"': r"set “Casts every spell as” to \1",
    r"convert with --magic \S+ for another kind": "choose “Its kind of magic” among the options",
    r"(attribute|skills?|spells|as” to \S+) in m6spell\.toml": r"\1 under Party",
    r"m6spell convert reads": "Import reads",
    r"loosen the flags": "loosen the choices",
    r"--pages": "the “PDF pages” option",
    r"--size tarot": "the tarot size",
    r"--level": "“At a higher level”",
    r"--wild": "“Cast wild”",
    r": --report shows .*|, or (?:run|let) m6spell arts .*": "",
}


def in_the_app(words: str) -> str:
    for pattern, ours in IN_THE_APP.items():
        words = re.sub(pattern, ours, words)
    return words
