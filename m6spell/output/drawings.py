"""An SVG with only what draws it: nothing that runs, moves, leads away or tells of its maker."""

import re
from base64 import b64decode, b64encode
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring

from m6spell.language.mistake import Mistake
from m6spell.output.rasters import redrawn, unusable

SVG, XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
PREFIXED = {
    f"{{{XLINK}}}href": "xlink:href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
}
# What is kept is listed, since each drawing program has places of its own for its notes.
LETTERING = {"text", "tspan", "textPath"}
ELEMENTS = LETTERING | set(
    """a circle clipPath defs ellipse feBlend feColorMatrix feComponentTransfer feComposite
    feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA
    feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset
    fePointLight feSpecularLighting feSpotLight feTile feTurbulence filter g image line
    linearGradient marker mask path pattern polygon polyline radialGradient rect stop style svg
    switch symbol use""".split()
)
ATTRIBUTES = re.compile(
    r"""(?:clip|color|fill|flood|font|marker|mask|stop|stroke|text|transform)(?:-[a-z-]+)?
    |[a-z]+-(?:baseline|rendering|spacing)|[xyk][1-4]|[cdfr]?[xy]|f?r|[dz]|in2?|[a-z][A-Za-z]+Units
    |amplitude|azimuth|baseFrequency|baseline-shift|bias|class|diffuseConstant|direction|display
    |divisor|edgeMode|elevation|exponent|filter|gradientTransform|height|href|id|intercept|isolation
    |kernelMatrix|kernelUnitLength|lengthAdjust|lighting-color|limitingConeAngle|markerHeight
    |markerWidth|media|mix-blend-mode|mode|numOctaves|offset|opacity|operator|order|orient|overflow
    |paint-order|path|pathLength|patternTransform|points|pointsAt[XYZ]|preserveAlpha
    |preserveAspectRatio|radius|ref[XY]|requiredExtensions|requiredFeatures|result|rotate|scale|seed
    |side|slope|specularConstant|specularExponent|spreadMethod|startOffset|stdDeviation|stitchTiles
    |style|surfaceScale|systemLanguage|tableValues|target[XY]|textLength|type|unicode-bidi|values
    |vector-effect|viewBox|visibility|width|writing-mode|[xy]ChannelSelector|xlink:href|xml:space""",
    re.VERBOSE,
)
INLINE_RASTER = re.compile(r"data:image/(?:png|jpe?g|webp);base64,")
STYLE_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
OUTSIDE_STYLE = re.compile(r"""@import[^;]*;?|url\((?![\s"']*+(?:\#|data:))[^)]*\)?""", re.I)
INLINE_IN_STYLE = re.compile(r"""data:(?!font/|application/(?:x-)?font)[^)"']*""", re.IGNORECASE)


def bare_svg(data: bytes) -> str:
    """Raises Mistake."""
    try:
        # Illustrator defines entities. Expat expands them only so far, and never from another file.
        root = fromstring(data.lstrip(), forbid_entities=False)
    except (ParseError, ValueError, LookupError) as problem:
        if b"<svg" not in data:
            raise unusable("is not a PNG, JPEG, WebP or SVG") from None
        line = f", at its line {problem.position[0]}" if isinstance(problem, ParseError) else ""
        raise unusable(f"is not a sound SVG{line}") from None
    if root.tag == "svg":
        hint = f'add xmlns="{SVG}" to its <svg>'
        raise Mistake("is an SVG that no browser would show", hint, code="bad-picture")
    if root.tag != f"{{{SVG}}}svg":
        raise unusable("is not a PNG, JPEG, WebP or SVG")
    try:
        bare = _bare(root, is_lettering=False)
        _drop_unused_names(bare)
        bare.attrib |= {"xmlns": SVG, "xmlns:xlink": XLINK}
        return tostring(bare, encoding="unicode").replace(" />", "/>")
    except RecursionError:
        raise unusable("has too many groups within groups") from None


def _bare(element: Element, *, is_lettering: bool) -> Element:
    bare = Element(element.tag.removeprefix(f"{{{SVG}}}"))
    is_lettering = is_lettering or bare.tag in LETTERING
    for key, value in element.items():
        name = PREFIXED.get(key, key)
        if not ATTRIBUTES.fullmatch(name) or (name.endswith("href") and bare.tag == "a"):
            continue
        if name.endswith("href"):
            bare.set(name, value if value.startswith("#") else _inline(value))
        else:
            bare.set(name, _style(value, "none"))
    if bare.tag == "style":
        bare.text = _style(element.text or "", "")
        return bare
    bare.text = element.text if is_lettering else None
    for child in element:
        if child.tag.startswith(f"{{{SVG}}}") and child.tag.rpartition("}")[2] in ELEMENTS:
            bare.append(_bare(child, is_lettering=is_lettering))
        if is_lettering and child.tail and len(bare):
            bare[-1].tail = (bare[-1].tail or "") + child.tail
        elif is_lettering and child.tail:
            bare.text = (bare.text or "") + child.tail
    return bare


def _style(css: str, for_outside: str) -> str:
    css = OUTSIDE_STYLE.sub(for_outside, STYLE_COMMENT.sub("", css))
    return INLINE_IN_STYLE.sub(
        lambda url: _inline(url[0]) if INLINE_RASTER.match(url[0]) else "", css
    )


def _inline(reference: str) -> str:
    """Without the part that it links to, a drawing would print with a hole in it."""
    if not (start := INLINE_RASTER.match(reference)):
        hint = "embed that part in the drawing, or export the whole as PNG"
        raise Mistake("draws on another file or an address", hint, code="bad-picture")
    try:
        raster = redrawn(b64decode(unquote(reference[start.end() :])))
    except Mistake:
        raise
    except ValueError:  # not base64
        raster = None
    if not raster:
        raise unusable("holds a damaged picture")
    return f"data:{raster.media_type};base64,{b64encode(raster.data).decode()}"


def _drop_unused_names(root: Element) -> None:
    """Programs name a layer or a part after the file that it came from."""
    sheets = "".join(each.text or "" for each in root.iter("style")).replace("\\", "")
    values = (value for each in root.iter() for value in each.attrib.values() if "#" in value)
    links = {
        unquote(name).strip() for value in values for name in re.findall(r"""#([^)"']*)""", value)
    }
    for element in root.iter():
        for key in ("id", "class"):
            written = element.get(key, "")
            if written not in links and not any(name in sheets for name in written.split()):
                element.attrib.pop(key, None)
