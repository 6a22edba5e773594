// Drawing the pieces of pieces.py. Planning measures these very functions.
#import "spans.typ": styled

#let aligns = (left: left, center: center, right: right)

#let paragraph(it, colors) = {
  let words = styled(it.spans, colors.accent)
  let lead = styled(it.lead, colors.accent)
  if it.kind == "divider" {
    block(width: 100%, inset: (x: 30%, y: 0.2em), line(length: 100%, stroke: 0.4pt + colors.rule))
  } else if it.indent == 0 {
    par(words)
  } else {
    let indent = it.indent * 1pt
    let start = it.lead_indent * 1pt
    par(hanging-indent: indent, h(start) + box(width: indent - start, lead) + words)
  }
}

#let grid-of(it, colors) = {
  let cells(row) = row.map(cell => styled(cell, colors.accent))
  let headed = it.header != ()
  table(
    columns: it.widths.map(width => width * 1pt),
    align: it.align.map(name => aligns.at(name) + if it.kind == "series" { horizon } else { top }),
    inset: (x: 0.25em, y: 0.14em),
    stroke: none,
    ..if colors.stripe != none and it.zone == "text" {
      (fill: (_, row) => if calc.even(row) { colors.stripe })
    },
    ..if headed { (table.header(..cells(it.header)), table.hline(stroke: 0.4pt + colors.accent)) },
    ..for row in it.rows { cells(row) },
    table.hline(stroke: 0.3pt + colors.rule),
  )
}

// A label over each value, with a hairline between neighbours.
#let strip(it, colors) = grid(
  columns: it.widths.map(width => width * 1pt),
  align: center,
  stroke: (x, _) => if x > 0 { (left: 0.4pt + colors.rule) },
  ..it.header.zip(it.rows.first()).map(((label, value)) => {
    set par(leading: 0.04em)
    par(text(size: calc.max(6pt, 0.86pt * it.size), styled(label, colors.accent)) + linebreak() + styled(value, colors.accent))
  }),
)

#let piece(it, colors) = {
  set text(size: it.size * 1pt)
  // The smallest type is set closer, as the last resort before another card.
  set par(leading: 0.06em) if it.size <= 6.5
  set text(spacing: 100% + 0.01em) if it.size <= 6.5
  if it.kind == "strip" {
    strip(it, colors)
  } else if "rows" in it {
    grid-of(it, colors)
  } else if it.quoted {
    block(stroke: (left: 1pt + colors.rule), outset: (left: -1pt), paragraph(it, colors))
  } else {
    paragraph(it, colors)
  }
}
