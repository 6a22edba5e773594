// Pictures and flavor, which take the room that the words leave. See fit.js for the generators.

/** As many cards as `plain`, with all that there is room for; null if there is room for nothing. */
function* withExtras(card, adorned, later, plain, sizes) {
  const size = parseFloat(plain[0].style.getPropertyValue("--size"));
  const { least, pictures } = sizes.extras;
  const panel = card.querySelector(".text").parentElement;
  const room = yield () => panel.clientHeight;
  const hasFlavor = adorned.querySelector(".flavor");
  const most = Math.min(pictures, adorned.querySelectorAll("figure").length);
  for (let count = most; count >= 0; count--) {
    for (const flavor of [true, false].filter((each) => (each ? hasFlavor : count))) {
      const trial = adorned.cloneNode(true);
      if (!flavor) trial.querySelector(".flavor")?.remove();
      [...trial.querySelectorAll("figure")].slice(count).forEach((each) => each.remove());
      for (const picture of trial.querySelectorAll("figure .picture")) {
        picture.style.maxHeight = `${sizes.shares.art * room}px`;
      }
      const low = flavor ? size : Math.min(size, least);
      const tries = sizes.text.filter((each) => low <= each && each <= size);
      card.after(trial);
      const cards = yield* largestOn(plain.length, tries, trial, later, sizes);
      trial.remove();
      if (!cards) continue;
      for (const each of cards) yield* growPictures(each, card);
      return cards;
    }
  }
  return null;
}

/** The pictures share what the text leaves, each up to the card's width. */
function* growPictures(card, neighbour) {
  const text = card.querySelector(".text");
  const pictures = [...text.querySelectorAll("figure .picture")];
  neighbour.after(card);
  for (const [served, picture] of pictures.entries()) {
    const share = () => (limitOf(text) - bottomOf(text)) / (pictures.length - served);
    const height = yield () => picture.getBoundingClientRect().height + share();
    picture.style.maxHeight = `${Math.floor(height)}px`;
  }
  card.remove();
}
