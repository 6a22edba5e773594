// The cover, and the title across the top of a compact handout.
#import "book_pieces.typ": disc
#import "card.typ": at, emblem, ornament, pt
#import "picture.typ": picture
#import "spans.typ": styled

#let lines(it) = text(size: pt(it.size), it.lines.map(spans => styled(spans, none)).join(linebreak()))

#let stacked(..all) = for it in all.pos().filter(it => it.lines != ()) {
  v(7pt, weak: true)
  par(lines(it))
}

#let named(it) = {
  show title: each => block(above: 0pt, below: 0pt, each.body)
  title(lines(it.title))
  stacked(it.subtitle)
}

// Our own design: a ring of the book's emblems.
#let title-page(it, styles, sheet) = {
  let style = styles.first()
  let (middle, radius, scale) = (sheet.height * 0.575, 118 * it.scale, it.scale)
  let fill = if style.ground == none { style.paper } else { style.ground }
  let leather = if style.ornate != none and style.ornate.diaper != none {
    let tile = tiling(size: (24pt, 24pt), image(bytes(style.ornate.diaper), width: 24pt))
    rect(width: 100%, height: 100%, fill: tile)
  }
  page(columns: 1, margin: 0pt, fill: fill, background: leather, {
    set text(fill: style.on_ground)
    if style.ornate == none {
      ornament(style, (width: sheet.width, height: sheet.height, safe: 34 * scale), middle, radius)
    } else {
      place(center + horizon, emblem(style.ornate.binding, sheet.width - 2 * 26))
      for (drawing, size) in ((style.ornate.sigil, 2 * radius), (style.emblem, 0.62 * radius)) {
        at((sheet.width - size) / 2, middle - size / 2, emblem(drawing, size))
      }
    }
    for (step, each) in it.emblems.enumerate() {
      let (angle, reach, size) = (step * 360deg / it.emblems.len(), radius + 42 * scale, 40 * scale)
      let (x, y) = (sheet.width / 2 + reach * calc.sin(angle), middle - reach * calc.cos(angle))
      let ring = size / 2 + 2.5
      at(x - ring, y - ring, circle(radius: pt(ring), stroke: 0.6pt + style.ornament))
      at(x - size / 2, y - size / 2, disc(styles.at(each), size))
    }
    let band(y, height, body) = {
      at(0, y, block(width: 100%, height: pt(height), align(center + horizon, body)))
    }
    band(56 * scale, middle - radius - 130 * scale, named(it))
    let below = middle + radius + 70 * scale
    band(below, sheet.height - below - 50 * scale, stacked(it.author, it.count))
  })
}

// The author's picture to every edge. The words stand on plates, to be read over any picture.
#let picture-cover(it, style, sheet) = {
  let plate(side, inset, body) = place(side + center, dy: pt(44 * it.scale) * if side == top { 1 } else { -1 }, {
    set text(fill: style.on_ground)
    block(fill: if style.ground == none { style.paper } else { style.ground }, inset: 3pt, {
      block(stroke: 1pt + style.ornament, inset: 2pt, {
        block(stroke: 0.35pt + style.ornament, inset: (x: 18pt, y: inset), body)
      })
    })
  })
  let art = picture(it.picture, sheet.width + 2 * sheet.bleed, sheet.height + 2 * sheet.bleed)
  page(columns: 1, margin: 0pt, background: art, {
    plate(top, 12pt, named(it))
    if it.author.lines + it.count.lines != () { plate(bottom, 6pt, stacked(it.author, it.count)) }
  })
}

#let masthead(it, style) = place(top + center, scope: "parent", float: true, clearance: 18pt, block(
  width: 100%,
  inset: (y: 12pt),
  radius: 3pt,
  fill: style.ground,
  stroke: 0.7pt + style.color,
  {
    set text(fill: style.on_ground)
    named(it)
    stacked(it.author, it.count)
  },
))
