// The names by which a row or a list is found again after the page is drawn afresh.
export function promiseKey(key: string): string {
  return `promise ${key}`;
}

/** Without a promise, the list of the checks that prove none. */
export function checksListName(promise: string | undefined): string {
  return promise === undefined ? "loose checks" : `checks of ${promise}`;
}

export function checkKey(list: string, id: string): string {
  return `${list}: ${id}`;
}
