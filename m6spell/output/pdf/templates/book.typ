// Sets the sections that book.py made. Page numbers are all that Typst must look up, and they move
// no text, so two layouts settle a book of any length.
#import "book_cover.typ": masthead, picture-cover, title-page
#import "book_pieces.typ": disc, leaders, pieces, target
#import "book_running.typ": guide, running-foot, running-head
#import "book_spell.typ": spell
#import "card.typ": emblem, flipped, pt
#import "spans.typ": styled, typography

#let (page: sheet, cover, badge_note, styles, sections) = json(bytes(sys.inputs.data))
#let styles = styles.map(style => style.map(value => {
  if type(value) == str and value.starts-with("#") { rgb(value) } else { value }
}))
// Made once, since Typst would keep a copy of the drawing for each spell.
#let styles = styles.map(it => {
  it + (placed_head: place(left + horizon, dx: -30pt, emblem(it.head, it.width)))
})
#let style = styles.first()

#set document(title: cover.name, author: if cover.by == "" { () } else { cover.by }, date: none)
#show: typography
#set text(size: pt(sheet.size), fill: style.ink)
#set par(leading: (sheet.line - 1) * 1em)
#set page(
  width: pt(sheet.width),
  height: pt(sheet.height),
  margin: (inside: pt(sheet.side + sheet.binding), outside: pt(sheet.side - sheet.binding), y: pt(sheet.end)),
  bleed: pt(sheet.bleed),
  header-ascent: 16pt,
)
#set page(fill: style.paper) if style.paper != rgb("#ffffff")
#show heading: set text(size: pt(sheet.size), weight: "regular")
#show heading: set block(above: 0pt, below: 0pt)

#let section-heading(it) = {
  let words = text(size: pt(it.size), styled(it.spans, none))
  let ruled(weight, words) = block(
    width: 100%, sticky: true, below: 7pt, inset: (bottom: 4pt),
    stroke: (bottom: weight + style.color),
    words,
  )
  let drawn = if cover.compact {
    ruled(1.2pt, text(size: 13pt, styled(it.spans, none)))
  } else if it.depth == 1 and style.ornate != none {
    block(width: 100%, sticky: true, below: 7pt, align(center, {
      block(below: 3pt, words)
      emblem(style.ornate.fleuron, 150)
    }))
  } else if it.depth == 1 {
    ruled(1.2pt, words)
  } else if it.is_quiet {
    block(sticky: true, below: 4pt, words)
  } else if it.depth == 2 {
    block(
      width: 100%, sticky: true, below: 6pt, inset: (x: 8pt, top: 5pt, bottom: 4pt), radius: 2pt,
      fill: style.ground, stroke: 0.6pt + style.color,
      align(center, text(fill: style.on_ground, words)),
    )
  } else {
    block(sticky: true, below: 3pt, words)
  }
  show heading: _ => text(fill: style.accent, drawn)
  let named = heading(level: it.depth, bookmarked: it.depth < 3, it.title)
  let marked = if it.label == "" { named } else [#named#target(it.label)]
  if it.depth == 1 and it.start == "page" {
    place(top + center, scope: "parent", float: true, clearance: 12pt, marked)
  } else {
    v(if it.is_quiet { 14pt } else { (24pt, 18pt, 8pt).at(it.depth - 1) }, weak: true)
    marked
  }
}

#let legend(all) = grid(
  columns: (22pt, 1fr) * 2,
  row-gutter: 4pt,
  align: horizon,
  ..for (name, each) in all { (disc(styles.at(each), 17), name) },
)

#let section(it) = {
  if it.start == "column" { colbreak(weak: true) }
  if it.depth > 0 { section-heading(it) }
  pieces(it.pieces, style, it.links)
  if it.legend != () { legend(it.legend) }
  if it.lines != () {
    block(width: 100%, text(size: pt(it.page.list_size), leaders(it.lines, style)))
  }
  for packed in it.spells {
    let each = json(bytes(packed.json))
    spell(each, styles.at(each.style), it.depth + 1)
  }
}

// Vines in the corners of every page, clear of the text and of the trim.
#let vines = for (x, y) in ((1, 1), (-1, 1), (1, -1), (-1, -1)) {
  let (corner, inset) = (if x > 0 { left } else { right }, pt(12 + sheet.bleed))
  let vine = if style.ornate != none { flipped(x, y, emblem(style.ornate.faint_corner, 30)) }
  place(corner + if y > 0 { top } else { bottom }, dx: x * inset, dy: y * inset, vine)
}

#if cover.picture != none {
  picture-cover(cover, style, sheet)
} else if not cover.compact {
  title-page(cover, styles, sheet)
}
// Each stretch of pages has its own columns and running heads.
#let starts = range(sections.len()).filter(at => at == 0 or sections.at(at).start == "page")
#for (from, to) in starts.zip(starts.slice(1) + (sections.len(),)) {
  let stretch = sections.slice(from, to)
  let (columns: count, gutter) = stretch.first().page
  let has-spells = stretch.any(it => it.spells != ())
  set page(background: vines) if style.ornate != none
  set columns(gutter: pt(gutter))
  set page(header: running-head(guide(stretch), cover, style, sheet))
  set page(footer: running-foot(if has-spells { badge_note }, style, sheet))
  page(columns: count, {
    if cover.compact { masthead(cover, style) }
    for it in stretch {
      if it.at_foot {
        place(bottom, scope: "parent", float: true, clearance: 24pt, block(width: 100%, section(it)))
      } else { section(it) }
    }
  })
}
