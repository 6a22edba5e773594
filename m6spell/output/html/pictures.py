"""Pictures on a page. Each is stated once, as a background, where an SVG can run nothing."""

from base64 import b64encode
from collections.abc import Iterable

from markupsafe import Markup

from m6spell.model.picture import Picture


def picture_html(picture: Picture, description: str = "") -> Markup:
    said = Markup(' role="img" aria-label="{}"').format(description) if description else ""
    return Markup('<span class="picture picture-{}"{}></span>').format(picture.name, said)


def picture_styles(pictures: Iterable[Picture], page: str) -> str:
    """For those that the page shows."""
    return "".join(
        f".picture-{each.name} {{ --aspect: {each.aspect:.4f}; background-image:"
        f" url(data:{each.media_type};base64,{b64encode(each.for_web).decode()}); }}\n"
        for each in dict.fromkeys(pictures)
        if f"picture-{each.name}" in page
    )
