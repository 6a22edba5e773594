// The lists of font families that typesetter.py chose: fonts.title, fonts.body and fonts.code.
#let fonts = json(bytes(sys.inputs.fonts)).map(families => families.map(family => {
  if type(family) == str { family } else { (name: family.name, covers: regex(family.covers)) }
}))
