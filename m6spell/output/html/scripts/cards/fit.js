// Fitting one spell: shrink its text, then continue it on more cards.
//
// A fitting is a generator. It changes its own cards, then yields a function that measures them.
// All fittings advance together, so that the browser lays the deck out once a round.

function runTogether(fittings) {
  const results = [];
  let asking = fittings.map((fitting, place) => ({ fitting, place }));
  while (asking.length) {
    asking = asking.filter((each) => {
      const { done, value } = each.fitting.next(each.answer);
      if (done) results[each.place] = value;
      each.measure = value;
      return !done;
    });
    for (const each of asking) each.answer = each.measure();
  }
  return results;
}

/** The first of `count` steps that works, or else the last. Most often that is step 0. */
function* firstWorking(count, works) {
  if (count === 1 || (yield* works(0))) return 0;
  let [fails, enough] = [0, count - 1];
  while (enough - fails > 1) {
    const step = (fails + enough) >> 1;
    [fails, enough] = (yield* works(step)) ? [fails, step] : [step, enough];
  }
  return enough;
}

/** Sizes a name or a footer. One too long for any size is shortened, and returned in full. */
function* fitLabel(label, sizes) {
  const tries = sizes[label.dataset.fit];
  function* fitsAt(step, overflowWrap = "normal") {
    const [size, lines] = tries[step];
    Object.assign(label.style, { fontSize: `${size}pt`, overflowWrap });
    const height = (lines + 0.5) * size * (96 / 72) * 1.12;
    return yield () => label.offsetHeight < height && label.scrollWidth <= label.clientWidth;
  }
  if (yield* fitsAt(0)) return null;
  const step = yield* firstWorking(tries.length, fitsAt);
  if (yield* fitsAt(step, "anywhere")) return null;
  const whole = label.textContent;
  const letters = [...whole];
  const shorten = (by) => (label.textContent = `${letters.slice(0, -1 - by).join("")}…`);
  shorten(
    yield* firstWorking(letters.length, function* (by) {
      shorten(by);
      return yield* fitsAt(step, "anywhere");
    }),
  );
  return whole;
}

/** An empty card to continue on: the name again, and nothing else above the text. */
function* continuation(card, name, sizes) {
  const later = card.cloneNode(true);
  later.classList.add("continued");
  later.querySelectorAll(".badge, [data-fit=subtitle], .text > *").forEach((each) => each.remove());
  later.querySelector("[data-fit=notes]")?.replaceChildren("continued");
  const label = later.querySelector("[data-fit=name]");
  if (label) {
    label.dataset.fit = "name-again";
    label.textContent = name;
    card.after(later);
    yield* fitLabel(label, sizes);
    later.remove();
  }
  return later;
}

/** The spell's cards, at the largest size that needs no more of them than the smallest does. */
function* fitSpell(card, sizes) {
  const text = card.querySelector(".text");
  const name = card.querySelector("[data-fit=name]")?.textContent;
  const abridged = card.querySelector(".abridged");
  abridged?.remove();
  const body = text?.querySelectorAll(":scope > :not(.band, .art, .flavor)");
  for (const label of card.querySelectorAll("[data-fit]")) {
    const whole = yield* fitLabel(label, sizes);
    if (whole && text)
      text.append(Object.assign(document.createElement("p"), { textContent: whole }));
  }
  if (!text) return [card];
  if (abridged && !(yield* mayFitOne(card, sizes))) {
    text.insertBefore(abridged.content, body[0] ?? null);
    body.forEach((each) => each.remove());
  }
  for (const table of text.querySelectorAll("table")) yield* fitTable(table, sizes.text.at(-1));

  // The words alone decide how many cards there are.
  const adorned = text.querySelector("figure, .flavor") && card.cloneNode(true);
  text.querySelectorAll("figure, .flavor").forEach((each) => each.remove());
  function* fitsOnOne(step) {
    card.style.setProperty("--size", `${sizes.text[step]}pt`);
    return yield () => bottomOf(text) <= limitOf(text);
  }
  let [best, later] = [[card], null];
  if (!(yield* fitsOnOne(0))) {
    if (yield* fitsOnOne(sizes.text.length - 1)) {
      yield* fitsOnOne(yield* firstWorking(sizes.text.length, fitsOnOne));
    } else {
      later = yield* continuation(card, name, sizes);
      best = yield* cardsAt(sizes.text.at(-1), card, later, Infinity, tidiness(sizes, false));
      best = (yield* largestOn(best.length, sizes.text, card, later, sizes)) ?? best;
    }
  }
  if (adorned) best = (yield* withExtras(card, adorned, later, best, sizes)) ?? best;
  if (best.length > 1) {
    best.forEach((each, place) =>
      each.querySelector(".counter")?.append(`${place + 1}/${best.length}`),
    );
  }
  return best;
}

/** Whether its words fit one card in the smallest type. */
function* mayFitOne(card, sizes) {
  const trial = card.cloneNode(true);
  const text = trial.querySelector(".text");
  text.querySelectorAll("figure, .flavor").forEach((each) => each.remove());
  trial.style.setProperty("--size", `${sizes.text.at(-1)}pt`);
  card.after(trial);
  for (const table of text.querySelectorAll("table")) yield* fitTable(table, sizes.text.at(-1));
  const fits = yield () => bottomOf(text) <= limitOf(text);
  trial.remove();
  return fits;
}

function tidiness({ shares, shortTable }, isTidy) {
  return isTidy ? { ...shares, shortTable } : { text: 0, table: 0, shortTable };
}

/** At the largest of `tries` that needs no more cards, with tidy cuts if any size allows them. */
function* largestOn(most, tries, card, later, sizes) {
  for (const isTidy of most > 1 ? [true, false] : [false]) {
    const at = (step) => cardsAt(tries[step], card, later, most, tidiness(sizes, isTidy));
    let best = yield* at(tries.length - 1);
    if (!best) continue;
    yield* firstWorking(tries.length, function* (step) {
      const cards = yield* at(step);
      best = cards ?? best;
      return cards;
    });
    return best;
  }
  return null;
}
