// The pieces of pieces.py as they flow down a book's columns, where Typst decides the breaks.
#import "card.typ": emblem, pt
#import "picture.typ": picture
#import "pieces.typ": aligns
#import "spans.typ": italic, styled

// The label of a spell, by its id, or of a section.
#let target(name) = label("at " + name)

// An emblem on its disc.
#let disc(style, size) = box({
  emblem(style.disc, size)
  if style.picture != none { place(center + horizon, emblem(style.picture, size * 2 / 3)) }
})

// Spans know no links, but the words of a link are always a span of their own, in italics.
#let linked(spans, style, links) = if links == (:) { styled(spans, style.accent) } else {
  for span in spans {
    let (words, face) = span
    let shown = styled((span,), style.accent)
    if face.bit-and(italic) > 0 and words in links {
      let to = target(links.at(words))
      let marked = underline(stroke: 0.5pt + style.rule, offset: 1.6pt, shown)
      // The first layout knows no targets. Were it to drop the words, a third would be needed.
      context if query(to) == () { marked } else { link(locate(to).position(), marked) }
    } else { shown }
  }
}

#let paragraph(it, style, links) = if it.kind == "divider" {
  block(width: 100%, inset: (x: 30%, y: 0.3em), line(length: 100%, stroke: 0.4pt + style.rule))
} else {
  par(hanging-indent: pt(it.indent), {
    if it.indent > 0 {
      h(pt(it.lead_indent))
      box(width: pt(it.indent - it.lead_indent), linked(it.lead, style, links))
    }
    linked(it.spans, style, links)
  })
}

#let tabled(placed, style, links) = {
  let it = placed.piece
  let cells(row) = row.map(cell => linked(cell, style, links))
  let header = (..cells(it.header), table.hline(stroke: 0.5pt + style.accent))
  let striped = style.stripe != none and it.zone == "text"
  block(breakable: not placed.whole, sticky: placed.sticky, table(
    columns: it.widths.map(pt),
    align: it.align.map(name => aligns.at(name)),
    inset: (x: 0.25em, y: 0.2em),
    stroke: none,
    fill: if striped { (_, row) => if calc.even(row) { style.stripe } },
    // Typst never parts a header, so a long one is an ordinary row.
    ..if placed.repeats { (table.header(..header),) } else { header },
    ..for row in it.rows { cells(row) },
    table.hline(stroke: 0.3pt + style.rule),
  ))
}

#let art(it) = picture(it.picture, it.width, it.height, alt: if it.description != "" { it.description })

// Gaps are wider than on a card, in step with the lines.
#let pieces(all, style, links) = for (at, placed) in all.enumerate() {
  let it = placed.piece
  let is-under-heading = at > 0 and all.at(at - 1).piece.kind == "heading"
  v(if is-under-heading { 3pt } else { pt(it.gap + 2) }, weak: true)
  set text(size: pt(it.size)) if "size" in it
  if it.kind == "art" {
    block(width: 100%, below: 8pt, breakable: false, sticky: placed.sticky, align(center, art(it)))
  } else if "rows" in it {
    tabled(placed, style, links)
  } else if it.quoted {
    let bar = (stroke: (left: 1pt + style.rule), outset: (left: -1pt))
    block(..bar, sticky: placed.sticky, paragraph(it, style, links))
  } else if placed.sticky {
    block(width: 100%, sticky: true, paragraph(it, style, links))
  } else {
    paragraph(it, style, links)
  }
}

// Lines that end in a page number. The first layout knows no pages, so it only holds their room.
#let leaders(all, style) = context par({
  let known = query(target(all.first().target)) != ()
  let dots = (paint: style.rule, thickness: 0.7pt, dash: (0pt, 2.6pt), cap: "round")
  let leader = box(width: 1fr, stroke: (bottom: dots), outset: (x: -2pt))
  all.map(it => if known {
    // A link to a position is far cheaper than one to an element.
    let to = locate(target(it.target)).position()
    let rows = it.rows.map(row => styled(row, style.accent))
    if it.indent > 0 { h(it.indent * 1em) }
    link(to, rows.join(linebreak() + h((it.indent + 0.8) * 1em)) + leader + str(to.page))
  } else {
    it.rows.map(_ => "0").join("\n")
  }).join(linebreak())
})
