"""What changed between two conversions of the same collections, spell by spell and word by word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

MOST_NAMED = 12
TOP = "(top of the file)"
LABEL = re.compile(r" *(?:>|[^:]*:|\S*)")


def report(texts: dict[str, tuple[str, str]], context: int) -> Iterator[str]:
    """Takes each collection's old and new .spell text. A change that recurs is shown once."""
    places = defaultdict(list)
    for collection, (old_text, new_text) in texts.items():
        old, new = spells_in(old_text), spells_in(new_text)
        changed = [name for name in new if name in old and old[name] != new[name]]
        added = [name for name in new if name not in old]
        removed = [name for name in old if name not in new]
        moved = [name for name in old if name in new] != [name for name in new if name in old]
        counts = f"{len(changed)} changed, {len(added)} added, {len(removed)} removed"
        yield f"{collection}: {counts}" + (", in another order" if moved else "")
        for verb, names in (("added", added), ("removed", removed)):
            if names:
                yield f"    {verb}: {', '.join(names)}"
        for name in changed:
            for change in dict.fromkeys(line_changes(old[name], new[name], context)):
                places[change].append((collection, name))
    groups = defaultdict(list)
    for change, where in places.items():
        groups[tuple(where)].append(change)
    for where, changes in groups.items():
        collections, names = (list(dict.fromkeys(each)) for each in zip(*where, strict=True))
        count = f"{len(where)} × " if len(where) > 1 else ""
        yield f"\n{count}{listed(names)}  ({', '.join(collections)})"
        yield from changes


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more


def spells_in(text: str) -> dict[str, list[str]]:
    spells = {TOP: []}
    lines = spells[TOP]
    seen = Counter()
    for line in text.splitlines():
        if line.startswith("spell "):
            name = line.removeprefix("spell ")
            seen[name] += 1
            lines = spells[name if seen[name] == 1 else f"{name} #{seen[name]}"] = []
        elif line:
            lines.append(line)
    return spells


def line_changes(old: list[str], new: list[str], context: int) -> Iterator[str]:
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        before, after = words_by_label(old[a:b]), words_by_label(new[c:d])
        for label in before | after:
            if label not in after:
                yield f"  -{label} {' '.join(before[label])}"
            elif label not in before:
                yield f"  +{label} {' '.join(after[label])}"
            else:
                for change in word_changes(before[label], after[label], context):
                    yield f"   {label} {change}"


def words_by_label(lines: list[str]) -> dict[str, list[str]]:
    """Lines of one label run together, so a paragraph that was split shows only its new break."""
    words = {}
    for line in lines:
        label = LABEL.match(line)[0]
        if label in words:
            words[label].append("⏎")
        if rest := line.removeprefix(label).removeprefix(" "):
            words.setdefault(label, []).extend(rest.split(" "))
        else:
            words.setdefault(label, ["⏎"])
    return words


def word_changes(old: list[str], new: list[str], context: int) -> Iterator[str]:
    if old == new:
        yield "(moved)"
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(context):
        parts = []
        for tag, a, b, c, d in group:
            before, after = " ".join(old[a:b]), " ".join(new[c:d])
            if tag == "equal":
                parts.append(before)
            else:
                parts.append(f"[-{before}-]" * (a < b) + f"{{+{after}+}}" * (c < d))
        yield " ".join(filter(None, parts))
