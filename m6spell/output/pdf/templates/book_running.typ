// Running heads and page numbers.
#import "book_pieces.typ": target
#import "fonts.typ": fonts

// For a stretch of pages, a function that tells the chapter and the spells of the present page:
// the first and last that start on it, or else the one that runs on over it.
#let guide(sections) = {
  let stops = sections.map(it => it.spells.map(each => (each.id, it.running, each.running))).join()
  let title = sections.first().running
  if stops == () { return () => (title, none) }
  // By bisection, so that no page looks at every spell.
  let stops-before(number) = {
    let (low, high) = (0, stops.len())
    while low < high {
      let middle = calc.quo(low + high, 2)
      let is-before = locate(target(stops.at(middle).first())).page() < number
      if is-before { low = middle + 1 } else { high = middle }
    }
    low
  }
  () => {
    let number = here().page()
    let last = calc.max(0, stops-before(number + 1) - 1)
    let ends = (stops.at(calc.min(stops-before(number), last)), stops.at(last))
    (1, 2).map(part => ends.map(stop => stop.at(part)).dedup().join(" – "))
  }
}

#let running-head(guide, cover, style, sheet) = context if not cover.compact or here().page() > 1 {
  let (chapter, spells) = guide()
  if sheet.columns == 1 { spells = none }  // no room, and few enough to see at a glance
  set text(size: 8.5pt, fill: style.accent)
  block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.4pt + style.rule), {
    text(font: fonts.title, weight: "bold", size: 8pt, cover.running)
    h(1fr)
    text(style: "italic", spells)
    if spells != none and chapter != "" { h(1em) }
    text(weight: "bold", chapter)
  })
}

#let running-foot(note, style, sheet) = context {
  set text(size: 8.5pt, fill: style.accent)
  let parts = (text(style: "italic", note), h(1fr), text(weight: "bold", str(here().page())))
  let is-left-page = sheet.binding > 0 and calc.even(here().page())
  if is-left-page { parts.rev().join() } else { parts.join() }
}
