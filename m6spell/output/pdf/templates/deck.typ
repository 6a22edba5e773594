// Draws planned cards on the sheets that sheets.py laid out. Nothing is measured here.
#import "card.typ": back, front, picture-back, pt
#import "spans.typ": typography

#let (title, metrics, bleed, trim, folded, styles, common_back, faces, sheets) = json(bytes(sys.inputs.data))
#let mm(number) = number * 1mm
#let painted(style) = style.map(value => {
  if type(value) == str and value.starts-with("#") { rgb(value) } else { value }
})
#let styles = styles.map(painted)

#set document(title: title, date: none)
#show: typography
#show heading: it => it.body
#set heading(bookmarked: true)

#let slot(it) = {
  let (face, style) = faces.at(it.card)
  let is-front = it.side == "front"
  // Nothing bleeds across a fold.
  let (left-bleed, right-bleed) = (
    if folded and not is-front { 0 } else { bleed },
    if folded and is-front { 0 } else { bleed },
  )
  let bleeds = (left-bleed, right-bleed, bleed)
  let card = block(width: pt(metrics.width), height: pt(metrics.height), {
    if not is-front and common_back != none {
      let (picture, style) = common_back
      picture-back(picture, painted(style), metrics, bleeds)
    } else {
      let draw = if is-front { front } else { back }
      draw(json(bytes(face)), styles.at(style), metrics, bleeds)
    }
  })
  let (x, y) = (mm(it.x - trim), mm(it.y - trim))
  place(top + left, dx: x, dy: y, if it.turned { rotate(180deg, card) } else { card })
}

#let marks(lines, stroke) = if lines != () {
  let segments = for (x, y, to-x, to-y) in lines {
    (curve.move((mm(x), mm(y))), curve.line((mm(to-x), mm(to-y))))
  }
  place(top + left, curve(stroke: stroke, ..segments))
}

#let ruler(it) = {
  let step = it.length / it.ticks
  let ticks = range(it.ticks + 1).map(tick => {
    (tick * step, 0, tick * step, if calc.rem(tick, int(it.ticks / 2)) == 0 { -2 } else { -1 })
  })
  let drawn = block(width: 0pt, height: 0pt, {
    marks(((0, 0, it.length, 0), ..ticks), 0.4pt)
    place(dx: mm(it.length + 2), dy: -5pt, box(width: 10cm, text(size: 6.5pt, it.label)))
  })
  let angle = if it.upright { -90deg } else { 0deg }
  place(top + left, dx: mm(it.x), dy: mm(it.y), pdf.artifact(rotate(angle, drawn)))
}

#for sheet in sheets {
  let (width, height) = sheet.size.map(side => mm(side - 2 * trim))
  page(width: width, height: height, bleed: mm(trim), margin: 0pt, {
    for each in sheet.slots { slot(each) }
    marks(sheet.cuts, 0.3pt)
    marks(sheet.folds, (thickness: 0.3pt, dash: (1.5pt, 1pt)))
    if sheet.ruler != none { ruler(sheet.ruler) }
  })
}
