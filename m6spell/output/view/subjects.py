"""What a spell with no school and no Form is about, going by its words. It decides only a look."""

import re
from collections import Counter
from functools import lru_cache

OPENING = 400  # characters of the text; later ones are mostly exceptions
NAME_WEIGHT = 4
# Each subject borrows the colour and emblem of a school or a Form.
SUBJECTS = {
    "fire": ("ignem", "fire fireball fiery flame flaming burn burning blaze ember heat scorch"),
    "light": ("divine", "light lantern glow sun sunlight daylight radiance radiant shine bless"),
    "storm": ("evocation", "lightning thunder storm shock bolt missile blast strike striking"),
    "water": ("aquam", "water ice cold frost rain sea river acid liquid snow flood wave"),
    "air": ("auram", "air wind cloud fog mist gas weather fly flying levitate feather smoke"),
    "earth": ("terram", "earth stone rock mud metal iron sand clay wall lock door"),
    "plants": ("herbam", "plant tree wood vine thorn leaf root forest food entangle web"),
    "beasts": ("animal", "animal beast snake insect bird spider wolf steed mount swarm familiar"),
    "healing": ("corpus", "heal healing cure wound disease poison restore blindness strength"),
    "death": ("necromancy", "dead death undead corpse skeleton zombie slay curse dark darkness"),
    "mind": ("mentem", "mind thought sleep dream memory confusion fear esp telepathy madness"),
    "charms": ("enchantment", "charm friend command suggestion obey hold paralyze geas quest"),
    "illusions": ("illusion", "illusion illusory image invisible invisibility phantasmal disguise"),
    "knowing": ("divination", "detect locate find read see sight know scry eye speak language"),
    "wards": ("abjuration", "protection protect shield ward armor armour resist dispel barrier"),
    "summoning": ("conjuration", "summon conjure gate portal teleport dimension plane create"),
    "changes": ("transmutation", "polymorph transform transmute shape growth enlarge haste change"),
}
SUBJECT_OF = {word: name for name, (_, words) in SUBJECTS.items() for word in words.split()}
WORD = re.compile(r"[a-z]+")


@lru_cache(maxsize=4096)
def subject_of(name: str, opening: str) -> str | None:
    """Its name says most. Of two subjects that score the same, the one met first wins."""
    scores: Counter[str] = Counter()
    for text, weight in ((name, NAME_WEIGHT), (opening, 1)):
        for word in dict.fromkeys(WORD.findall(text.lower())):
            if subject := SUBJECT_OF.get(word) or SUBJECT_OF.get(word.removesuffix("s")):
                scores[subject] += weight
    return max(scores, key=scores.__getitem__, default=None)
