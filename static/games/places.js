// What the games that are played on numbered places share.

import { amount, fill } from "../replay/figure.js";

export function tell(element, { places, explored, seen, fees }, round, scale) {
  const at = round - 1;
  const { explore, move, stay } = element.dataset;
  const sentence = explored[at] ? explore : places[at] === places[at - 1] ? stay : move;
  const [paid, fee] = [seen[at], fees[at]].map((units) => amount(units / scale));
  return fill(sentence, { place: places[at], paid, fee });
}
