// The odds panel. Every number is looked up in tables that the Python rules computed.

const PASSING_FIELDS = ["ley", "wild"]; // those that are about the moment, and not the caster

/** Each field of the panel. Its value is null if it is empty, or the tables do not cover it. */
function entriesOf(form) {
  return [...form.querySelectorAll("[name]")].map((field) => {
    const label = field.labels[0]?.firstChild.textContent.trim() ?? field.name;
    const entry = { name: field.name, label };
    if (field.type === "checkbox")
      return { ...entry, value: Number(field.checked), isChanged: field.checked, words: label };
    const usual = field.defaultValue ?? field.querySelector("[selected]")?.value ?? "";
    return {
      ...entry,
      value: field.value && field.validity.valid ? Number(field.value) : null,
      isChanged: field.value !== usual,
      words: `${label} ${field.selectedOptions?.[0]?.text ?? (field.value || "–")}`,
    };
  });
}

const cannotCast = (lacks) => (lacks ? [["Cannot cast", `without ${lacks}`]] : []);

const SYSTEMS = {
  monstrous6: {
    advice: "Enter your attribute and skill to see your chance with each spell.",
    lookUp(tables, values, day, [lacks, usualLevel, isStated, ways, hasSave]) {
      const rolls = ways
        .filter(([, level]) => !isStated || level <= usualLevel)
        .map(([magic, level, attributeField, skillField]) => {
          const [rested, skill] = [values[attributeField], values[skillField] ?? 0];
          const attribute = pointsLeft(rested, attributeField, day, tables);
          return {
            magic,
            level: isStated ? usualLevel : level,
            attribute,
            skill,
            casterLevel: tables.casterLevel[rested]?.[skill],
            bonus: attribute + skill,
          };
        })
        .filter(({ bonus }) => !Number.isNaN(bonus))
        .sort((one, other) => one.level - one.bonus - (other.level - other.bonus));
      const open = rolls.find(({ magic }) => !day.lockedOut.includes(magic));
      const numbers = open ?? rolls[0] ?? { level: usualLevel };
      const { magic, level, bonus } = numbers;
      const difficulty = tables.difficulty[level][day.attempts];
      if (!rolls.length) return { difficulty, numbers, roll: cannotCast(lacks) };
      if (!open) {
        const kinds = rolls.map((each) => each.magic).join(" and ");
        const roll = [["Locked out", `of ${kinds} until a rest`]];
        return { difficulty, numbers, chance: "0%", roll };
      }
      const chance = tables.chance[bonus][difficulty];
      const how = ways.length > 1 ? ` as ${magic} at level ${level}` : "";
      const roll = [["Cast", `${tables.roll[bonus]}${how} (${chance} success)`]];
      if (hasSave) roll.push(["Save difficulty", tables.save[bonus]]);
      return { difficulty, numbers, chance, roll, keys: { casting: difficulty - bonus } };
    },
  },
  ars: {
    advice: "Choose your dice to see your chance with each spell.",
    lookUp(tables, values, day, [lacks, own, techniques, forms, level]) {
      const numbers = { level };
      const difficulty = tables.difficulty[own][values.wild ?? 0];
      const ley = values.ley ?? 0;
      // A die is its place among the steps, so the lowest die is the least number.
      const dieOf = (art) => values[art] ?? values[tables.general[art]] ?? NaN;
      const rollOf = (...dice) => {
        const pair = tables.pairs[`${Math.min(...dice)} ${Math.max(...dice)}`];
        return pair === undefined
          ? []
          : [
              tables.pools[pair][ley],
              `${difficulty} ${pair} ${ley}`,
              ...tables.odds[difficulty][pair][ley].split(" "),
            ];
      };
      const dice = [techniques, forms].map((arts) => Math.min(...arts.map(dieOf)));
      const [pool, casting, chance] = rollOf(...dice);
      const [drain, drainKey, , wounded, wounds] = rollOf(Math.min(...dice), values.attribute ?? NaN);
      if (!pool || (lacks && !drain)) return { difficulty, numbers, roll: cannotCast(lacks) };
      const roll = [["Cast", `${pool} (${chance} success)`]];
      if (drain) roll.push(["Drain", `${drain} (${wounded} wounded, mean Wounds ${wounds})`]);
      return { difficulty, numbers, chance, wounded, roll, keys: { casting, drain: drainKey } };
    },
  },
};

function rollLine(roll = []) {
  return roll.map(([label, value]) => made("span", "", made("b", "", label), ` ${value} `));
}

const asBuilt = new WeakMap(); // from an amount to its first markup, which says what paying does

function showAmount(element, { by, built, phrases }, numbers) {
  const key = by.map((name) => numbers[name] ?? "").join();
  if (key === (element.dataset.shown ?? built)) return;
  if (!asBuilt.has(element)) asBuilt.set(element, element.innerHTML);
  element.dataset.shown = key;
  element.innerHTML = (key !== built && phrases[key]) || asBuilt.get(element);
}

function showOdds(form, { system, tables, castings, amounts, results }, entered, day) {
  const wrong = form.querySelector("input:invalid");
  const values = Object.fromEntries(entered.map(({ name, value }) => [name, value]));
  const odds = castings.map((casting) => {
    const found = SYSTEMS[system].lookUp(tables, values, day, casting);
    return wrong && found.chance ? { difficulty: found.difficulty, numbers: found.numbers } : found;
  });
  const write = (element, text) => element.textContent !== text && (element.textContent = text);
  for (const spot of document.querySelectorAll(".spot")) {
    const { difficulty, chance } = odds[spot.dataset.casting];
    write(spot.firstChild, String(difficulty));
    write(spot.lastChild, chance ?? "");
  }
  for (const risk of document.querySelectorAll(".risk"))
    write(risk, odds[risk.dataset.casting].wounded ?? "–");
  for (const each of document.querySelectorAll("[data-result]")) {
    const { by, chances } = results[each.dataset.result];
    const chance = chances[odds[each.dataset.casting].keys?.[by]];
    write(each, chance ? ` (${chance}): ` : ": ");
  }
  for (const each of document.querySelectorAll("[data-amount]"))
    showAmount(each, amounts[each.dataset.amount], odds[each.dataset.casting].numbers);
  for (const line of document.querySelectorAll(".roll")) {
    line.replaceChildren(...rollLine(odds[line.dataset.casting].roll));
  }
  let advice = odds.some((each) => each.chance) ? "" : SYSTEMS[system].advice;
  if (wrong)
    advice = `${wrong.labels[0].textContent} must be a whole number from ${wrong.min} to ${wrong.max}.`;
  write(form.querySelector(".advice"), advice);
}

/** Brings back what the player last entered, and calls `changed` on every change. */
function watchOdds(form, key, changed) {
  const fields = [...form.querySelectorAll("[name]")];
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  const values = () =>
    Object.fromEntries(fields.map((field) => [field.name, field[property(field)]]));
  const before = recalled(key) ?? {};
  for (const field of fields) if (field.name in before) field[property(field)] = before[field.name];
  const update = () => {
    remember(key, values());
    changed();
  };
  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(update));
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
    update();
  });
}
