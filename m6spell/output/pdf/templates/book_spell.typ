// One spell of the book. Its head and stat lines stick to the start of its text.
//
// Typst keeps every element of a book in memory, so there are few here: one picture for all the
// ornament, and one paragraph for all the stat lines.
#import "book_pieces.typ": art, linked, pieces, target
#import "card.typ": emblem, pt
#import "spans.typ": styled

#let head(it, style, depth) = block(
  width: 100%,
  inset: (left: 30pt, right: 27pt),
  breakable: false,
  sticky: true,
  {
    set par(leading: 0.1em)
    style.placed_head
    if style.picture != none { place(left + horizon, dx: -26pt, emblem(style.picture, 16)) }
    // The heading holds the plain name, for the bookmark.
    let name = text(size: pt(it.size), fill: style.accent, styled(it.title, none))
    show heading: _ => block(below: 1.5pt, name)
    [#heading(level: depth, it.name)#target(it.id)]
    par(text(size: 9pt, styled(it.subtitle, none)))
    let digits = str(it.difficulty)
    let size = calc.min(15, 30 / digits.len()) * 1pt
    set text(size: size, weight: "bold", fill: style.accent)
    set text(size: 0.86em, fill: rgb("#fbefd2")) if style.ornate != none and style.ornate.seal != none
    set text(top-edge: "cap-height", bottom-edge: "baseline")
    place(center + horizon, dx: pt(style.width / 2 - 13.5), digits)
  },
)

#let band(it, style) = block(
  above: 5pt,
  width: 100%,
  inset: (x: 5pt, y: if it.stats + it.caster == () { 0pt } else { 4.5pt }),
  fill: style.stripe,
  stroke: (top: 0.9pt + style.color, bottom: 0.3pt + style.rule),
  breakable: not it.whole_stats,
  sticky: it.whole_stats and (it.text != () or it.art != none or it.leads_on),
  {
    set text(size: pt(it.stats_size))
    if it.stats != () {
      let row((first, space, second)) = {
        if first != () { linked(first, style, it.links) + " " + h(pt(space)) }
        linked(second, style, it.links)
      }
      par(it.stats.map(row).join(linebreak()))
    }
    pieces(it.caster, style, it.links)
  },
)

// The stat lines with the art, which stands beside them and the first paragraphs if it can.
#let illustrated(it, style) = {
  let whole = block.with(width: 100%, breakable: false, sticky: it.text != () or it.leads_on)
  if it.art_is_beside {
    let words = band(it, style) + pieces(it.beside, style, it.links)
    whole(above: 5pt, grid(columns: (1fr, auto), gutter: 10pt, words, art(it.art)))
  } else {
    band(it, style)
    whole(above: 6pt, align(center, art(it.art)))
  }
}

#let spell(it, style, depth) = {
  v(16pt, weak: true)
  head(it, style, depth)
  if it.art == none { band(it, style) } else { illustrated(it, style) }
  if it.text == () {} else if it.whole {
    block(above: 6pt, width: 100%, breakable: false, sticky: it.leads_on, pieces(it.text, style, it.links))
  } else {
    pieces(it.text, style, it.links)
  }
}
