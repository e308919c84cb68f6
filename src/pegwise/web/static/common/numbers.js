/** Numbers as players read them. */
export function plural(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** A count of things, which says so if it is an estimate. */
export function amount(count, exact, noun) {
  if (exact) return plural(count, noun);
  return `about ${count.toLocaleString("en", { maximumSignificantDigits: 2 })} ${noun}s`;
}

/** Only a certainty reads as one. */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0) return "under 1%";
  return rounded === 100 && chance < 1 ? "over 99%" : `${rounded}%`;
}

export function decimal(value, digits) {
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
}
