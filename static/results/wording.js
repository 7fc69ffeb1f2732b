// Durations, percentages and sentences in the page's language.

const locale = document.documentElement.lang;

export function inUnits(value, unit, digits = 0) {
  const style = { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: digits };
  return new Intl.NumberFormat(locale, style).format(value);
}

export function roughly(seconds) {
  if (seconds < 90) return inUnits(Math.max(1, seconds), "second");
  return seconds < 5400 ? inUnits(seconds / 60, "minute") : inUnits(seconds / 3600, "hour", 1);
}

/** Rounded down, so that 100% means all. */
export function percent(share) {
  return `${Math.floor(100 * share)}%`;
}

export function fill(text, values) {
  return text.replace(/{(\w+)}/g, (_, name) => values[name]);
}
