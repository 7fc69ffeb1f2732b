// For questions that follow typing, whose answers may come back out of order.

/** A function that gives a promise's value or error, or undefined if it has been given a newer one. */
export function latest() {
  let asked = 0;
  return async (promise) => {
    const mine = ++asked;
    const answer = await Promise.resolve(promise).catch((error) => error);
    return mine === asked ? answer : undefined;
  };
}

/** Runs the action once calls have paused. */
export function afterPause(action, milliseconds = 250) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
