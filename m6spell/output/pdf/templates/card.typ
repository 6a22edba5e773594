// The front and back of one card, from its trimmed corner. The bleed lies outside the card's box.
#import "picture.typ": picture
#import "pieces.typ": piece
#import "spans.typ": styled

#let pt(number) = number * 1pt
#let at(x, y, body) = place(top + left, dx: pt(x), dy: pt(y), body)
// One of our drawings, or an author's picture.
#let emblem(it, size) = if type(it) == str {
  pdf.artifact(image(bytes(it), width: pt(size)))
} else if it != none {
  picture(it, size, size, fit: "contain")
}

// These lines were fitted beforehand, so their box is wider than they need and never wraps.
#let lines(it) = text(size: pt(it.size), for (place, spans) in it.lines.enumerate() {
  if place > 0 { linebreak() }
  styled(spans, none)
})
#let height-of(it, metrics) = it.lines.len() * it.size * metrics.line

#let ground(style, metrics, bleed) = if style.ground != none {
  let (left, right, y) = bleed
  let size = (width: pt(metrics.width + left + right), height: pt(metrics.height + 2 * y))
  at(-left, -y, rect(..size, fill: style.ground))
  if style.ornate != none {
    let side = metrics.width / 12
    let tile = tiling(size: (pt(side), pt(side)), image(bytes(style.ornate.diaper), width: pt(side)))
    at(-left, -y, rect(..size, fill: tile))
  }
}

#let badge(difficulty, style, metrics) = {
  let (width, height) = (pt(metrics.badge), pt(metrics.badge * 1.14))
  let corners = ((0.5, 0), (1, 0.24), (1, 0.76), (0.5, 1), (0, 0.76), (0, 0.24))
  let hexagon(inset, ..paint) = place(center + horizon, polygon(
    ..paint,
    ..corners.map(((x, y)) => (x * (width - 2 * inset), y * (height - 2.3 * inset))),
  ))
  let digits = str(difficulty)
  let seal = if style.ornate != none { style.ornate.seal }
  block(width: width, height: height, {
    if seal == none {
      hexagon(0pt, fill: style.paper, stroke: 1.2pt + style.color)
      hexagon(1.9pt, stroke: 0.4pt + style.color)
    } else {
      place(center + horizon, box(width: width * 1.16, emblem(seal, metrics.badge * 1.16)))
    }
    set text(size: width * calc.min(0.72, 1.5 / digits.len()), weight: "bold", fill: style.accent)
    set text(size: 0.86em, fill: rgb("#fbefd2")) if seal != none
    place(center + horizon, text(top-edge: "cap-height", bottom-edge: "baseline", digits))
  })
}

#let header(face, style, metrics) = {
  let (safe, scale) = metrics
  let (title, subtitle, top) = face.frame
  let middle = (safe + top - 2.5) / 2
  let size = if face.number == 1 { metrics.emblem } else { 12 * scale }
  let height = height-of(title, metrics) + height-of(subtitle, metrics)
  at(safe, middle - size / 2, emblem(style.emblem, size))
  at(safe + size + 4 * scale, calc.max(safe + 0.6, middle - height / 2), block(width: 1000pt, {
    if face.number == 1 { heading(lines(title)) } else { par(lines(title)) }
    if subtitle.lines != () { par(lines(subtitle)) }
  }))
  if face.difficulty != none {
    let x = metrics.width - safe - metrics.badge + 1
    at(x, calc.max(safe - 3.6, middle - metrics.badge * 0.6), badge(face.difficulty, style, metrics))
  }
}

#let footer(face, metrics) = {
  let (footer, bottom) = face.frame
  at(metrics.safe, bottom + 1.4, block(width: 1000pt, lines(footer)))
  if face.count > 1 {
    let counter = text(size: 7pt, weight: "bold")[#face.number/#face.count]
    place(top + right, dx: -pt(metrics.safe), dy: pt(bottom + 0.6), counter)
  }
}

#let flipped(x, y, body) = scale(x: x * 100%, y: y * 100%, body)

// Paper that has browned towards its edges.
#let stains(width, height, style) = for step in range(8) {
  let paint = color.mix((style.stain, 8 - step), (style.paper, step + 0.5), space: rgb)
  let inset = step * 0.9
  at(inset, inset, rect(width: pt(width - 2 * inset), height: pt(height - 2 * inset), radius: pt(2 * inset), fill: paint))
}

#let mounts(width, height, style) = for (x, y) in ((1, 1), (-1, 1), (1, -1), (-1, -1)) {
  let (left, top) = (if x > 0 { -3.2 } else { width - 23.8 }, if y > 0 { -3.2 } else { height - 24.5 })
  at(left, top, flipped(x, y, emblem(style.ornate.mount, 27)))
}

// What fills the room under a short text, in a box of the panel's width.
#let watermark(width, height, style, metrics) = {
  let middle(svg, size) = at((width - size) / 2, (height - size) / 2, emblem(svg, size))
  if style.ornate == none {
    if height > 46 { middle(style.watermark, calc.min(height - 16, width * 0.38)) }
    return
  }
  let size = calc.min(height - 12, width * 0.62)
  if height > 52 {
    middle(style.ornate.faint_sigil, size)
    middle(style.watermark, size * 0.31)
  }
  if height > 30 {
    let side = calc.min(height - 6, width * 0.22)
    at(4, height - side - 1, flipped(1, -1, emblem(style.ornate.faint_corner, side)))
    at(width - side - 4, height - side - 1, flipped(-1, -1, emblem(style.ornate.faint_corner, side)))
  }
}

#let panel(face, style, metrics) = {
  let (top, bottom) = face.frame
  let border = metrics.margin - 4.5
  let (width, height) = (metrics.width - 2 * border, bottom - top)
  let is-ornate = style.ornate != none
  let radius = if is-ornate { 0pt } else { 3pt }
  let whole = rect.with(width: pt(width), height: pt(height), radius: radius)
  let band = calc.min(face.band + 2 * metrics.padding + 1.6 * int(face.marks != ()), height)
  at(border, top, block(width: pt(width), height: pt(height), {
    if style.ground != none or style.paper != rgb("#ffffff") { place(whole(fill: style.paper)) }
    if is-ornate and style.stain != none { stains(width, height, style) }
    if face.band > 0 {
      let rule = if not is-ornate { (bottom: 0.4pt + style.rule) }
      place(whole(height: pt(band), radius: (top: radius), fill: style.stripe, stroke: rule))
      if is-ornate {
        let size = calc.min(width - 16, 100)
        at((width - size) / 2, band - size / 32, emblem(style.ornate.fleuron, size))
      }
    }
    if style.ground != none {
      at(0, height - face.spare - metrics.padding, block(watermark(width, face.spare, style, metrics)))
    }
    if is-ornate {
      place(whole(stroke: 0.8pt + style.metal))
      mounts(width, height, style)
    } else if style.ground == none {
      place(whole(stroke: 0.7pt + style.color))
    }
  }))
}

#let art(it, metrics) = block(width: 100%, height: pt(it.height), align(center, {
  let alt = if it.description != "" { it.description }
  picture(it, it.height * it.aspect, it.height, fit: "contain", alt: alt)
}))

// Concentration and ritual, as tabs on the band's lower edge.
#let marks(face, style, metrics) = if face.marks != () {
  let tab(mark) = block(
    height: 7.4pt, inset: (x: 3.5pt), radius: 3.7pt, fill: style.paper, stroke: 0.5pt + style.accent,
    align(horizon, text(size: 6pt, weight: "bold", fill: style.accent, mark)),
  )
  let y = calc.min(face.frame.top + face.band + 2 * metrics.padding + 1.6, face.frame.bottom - 4.5)
  place(top + right, dx: -pt(metrics.margin), dy: pt(y - 3.7), stack(dir: ltr, spacing: 2pt, ..face.marks.map(tab)))
}

#let front(face, style, metrics, bleed) = {
  ground(style, metrics, bleed)
  panel(face, style, metrics)
  set text(fill: style.on_ground)
  header(face, style, metrics)
  at(metrics.margin, face.frame.top + metrics.padding, block(
    width: pt(metrics.width - 2 * metrics.margin),
    text(fill: style.ink, for each in face.pieces {
      v(pt(each.gap))
      if "aspect" in each { art(each, metrics) } else { piece(each, style) }
    }),
  ))
  marks(face, style, metrics)
  footer(face, metrics)
}

// A ring of rays around the emblem, inside a frame with cut corners.
#let ornament(style, metrics, middle, radius) = {
  let (width, height, safe) = metrics
  let paint = style.ornament
  let (x, y) = (pt(width / 2), pt(middle))
  let point(angle, reach) = (x + pt(radius * reach) * calc.sin(angle), y + pt(radius * reach) * calc.cos(angle))
  for (inset, cut, thickness) in ((safe - 1, 7, 1pt), (safe + 1.5, 6, 0.35pt)) {
    let (near, far-x, far-y) = (inset, width - inset, height - inset)
    let corners = (
      (near + cut, near), (far-x - cut, near), (far-x, near + cut), (far-x, far-y - cut),
      (far-x - cut, far-y), (near + cut, far-y), (near, far-y - cut), (near, near + cut),
    )
    at(0, 0, polygon(stroke: thickness + paint, ..corners.map(corner => corner.map(pt))))
  }
  let reach(step) = if calc.odd(step) { 0.74 } else if calc.rem(step, 8) == 0 { 1 } else { 0.87 }
  let rays = range(64).map(step => point(step * 360deg / 64, reach(step)))
  at(0, 0, polygon(stroke: 0.5pt + paint, fill: style.shade, ..rays))
  for (reach, thickness) in ((0.68, 1pt), (0.63, 0.35pt)) {
    let ring = circle(radius: pt(radius * reach), stroke: thickness + paint, fill: style.ground)
    at(width / 2 - radius * reach, middle - radius * reach, ring)
  }
  at(width / 2 - radius * 0.42, middle - radius * 0.42, emblem(style.emblem, radius * 0.84))
}

// A book's cover, with the emblem in a circle of runes.
#let tooling(style, metrics, radius) = {
  let (width, height, safe) = metrics
  let middle(size, body) = at((width - size) / 2, (height - size) / 2, body)
  at(safe - 1, safe - 1, emblem(style.ornate.binding, width - 2 * (safe - 1)))
  if style.shade != none { middle(1.96 * radius, circle(radius: pt(0.98 * radius), fill: style.shade)) }
  middle(2 * radius, emblem(style.ornate.sigil, 2 * radius))
  middle(0.62 * radius, emblem(style.emblem, 0.62 * radius))
}

#let back(face, style, metrics, bleed) = {
  let (width, height, safe, scale) = metrics
  let radius = calc.min(width / 2 - safe - 7, height / 2 - safe - 42 * scale)
  let band = height / 2 - radius - safe
  // The labels keep clear of the vines in the corners.
  let inward = if style.ornate == none { 0 } else { 17 * scale }
  let radius = radius - inward
  let label(y, body) = at(0, y, block(width: pt(width), height: pt(band), align(center + horizon, body)))
  ground(style, metrics, bleed)
  if style.ornate == none { ornament(style, metrics, height / 2, radius) } else { tooling(style, metrics, radius) }
  set text(fill: style.on_ground)
  label(safe + 1 + inward, par(lines(face.back.lead)))
  label(height / 2 + radius - 1, par(lines(face.back.title)))
}

// The author's picture, cropped to fill the card and its bleed.
#let picture-back(it, style, metrics, bleed) = {
  let (left, right, y) = bleed
  let (width, height) = (metrics.width + left + right, metrics.height + 2 * y)
  ground(style, metrics, bleed)
  at(-left, -y, block(width: pt(width), height: pt(height), picture(it, width, height)))
}
