// An author's picture in a box of so many points. The typesetter supplies its file.
#let picture(it, width, height, fit: "cover", alt: none) = {
  let drawn = image(it.name, width: width * 1pt, height: height * 1pt, fit: fit, alt: alt)
  if alt == none { pdf.artifact(drawn) } else { drawn }
}
