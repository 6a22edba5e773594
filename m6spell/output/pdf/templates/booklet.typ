// Two pages of the finished book on each side of a sheet, trimmed, and meeting at the fold.
#let (book, page: leaf, width, sides) = json(bytes(sys.inputs.data))

#set document(date: none)
#set page(width: width * 1pt, height: leaf.height * 1pt, margin: 0pt)

#let trimmed(number) = box(width: leaf.width * 1pt, height: leaf.height * 1pt, clip: true, {
  let size = (width: (leaf.width + 2 * leaf.bleed) * 1pt, height: (leaf.height + 2 * leaf.bleed) * 1pt)
  place(dx: -leaf.bleed * 1pt, dy: -leaf.bleed * 1pt, image(book.name, page: number, ..size))
})

#for side in sides {
  page(for (half, number) in side.enumerate() {
    if number != none { place(dx: (width / 2 + (half - 1) * leaf.width) * 1pt, trimmed(number)) }
  })
}
