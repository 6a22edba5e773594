"""Importing books that have been read: where they go, what is on offer, and adding the chosen."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from m6spell.model.diagnostics import M6SpellError
from m6spell.project.baseline import OF_A_FOLDER, baseline_for
from m6spell.project.book_reading import Converted
from m6spell.project.change import Change
from m6spell.project.comparing import State
from m6spell.project.destination import Destination
from m6spell.project.finding import is_spell_file, real, roots
from m6spell.project.following import rewriting
from m6spell.project.loading import Project
from m6spell.project.same_book import recorded_titles
from m6spell.project.updating import Merge, Update
from m6spell.project.writing import file_stems

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Offer:
    state: State

    @property
    def is_ticked(self) -> bool:
        return self.state not in ("deleted", "skipped")


def usual_file(project: Project, converted: Converted, folder: str = "") -> Path:
    """The one that this book went into before, or else one named after it or its books' folder."""
    files = (
        real(Path(each.name)) for each in project.sources if is_spell_file(Path(each.name).name)
    )
    if file := next((each for each in files if _records(converted, each)), None):
        return file
    own, spells = project.grimoire.spells, converted.conversion.spells
    titles = {*recorded_titles(own, {}, spells, converted.books).values()}
    if span := next((each.span for each in own if each.source in titles), None):
        return real(Path(span.file))
    title = (spells or converted.conversion.guidelines)[0].source
    (stem,) = file_stems([(len(converted.books) > 1 and folder) or title or "imported"])
    return real(roots(project.paths)[0]) / f"{stem}.spell"


def offers(project: Project, converted: Converted, file: Path) -> list[Offer]:
    """For each spell of the conversion. A file with mistakes is refused later, on importing."""
    places = range(len(converted.conversion.entries))
    try:
        merge = _merge(project, converted, file)
    except M6SpellError:
        return [Offer("new") for _ in places]
    return [Offer(merge.state(place)) for place in places]


def import_spells(
    project: Project, converted: Converted, file: Path, chosen: Collection[int]
) -> Change[Update]:
    """Those not chosen stay out next time too. To choose a deleted spell brings it back."""
    return followed(project, _merge(project, converted, file).change(set(chosen)))


def followed(project: Project, change: Change[T]) -> Change[T]:
    """With the casters' lists made to mean the same spells as they did."""
    texts = {each.file: each.texts[1] for each in change.edits if is_spell_file(each.file.name)}
    following = rewriting(project, change.words, texts, records=False, links=False)
    lists = (each for each in following.edits if real(each.file) == real(project.settings_file))
    notices = (*change.notices, *following.notices)
    return replace(
        change, edits=(*change.edits, *lists), notices=notices, meanings=following.meanings
    )


def _records(converted: Converted, file: Path) -> bool:
    baseline = converted.baseline
    if baseline and baseline.name == OF_A_FOLDER:
        return real(file).is_relative_to(baseline.parent)
    return baseline == baseline_for(file)


def _merge(project: Project, converted: Converted, file: Path) -> Merge:
    """A book that was converted into a folder is merged there."""
    baseline = converted.baseline
    is_folder = baseline and baseline.name == OF_A_FOLDER and _records(converted, file)
    place = baseline.parent if baseline and is_folder else real(file)
    inside = {each.name for each in project.sources if real(Path(each.name)).is_relative_to(place)}
    elsewhere = [x for x in project.grimoire.spells if x.span and x.span.file not in inside]
    return Merge(
        converted, Destination(folder=place) if is_folder else Destination(file), elsewhere
    )
