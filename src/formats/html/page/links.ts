// Addresses of promises, as in `report.html#promise=cart_total`.
export function addressOf(id: string): string {
  return `#${new URLSearchParams({ promise: id })}`;
}

export function followLinks(reveal: (id: string) => void): void {
  const follow = (): void => {
    const id = new URLSearchParams(location.hash.slice(1)).get("promise");
    if (id !== null) reveal(id);
  };
  addEventListener("hashchange", follow);
  // A link to the address that is already showing changes no hash.
  document.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a")?.getAttribute("href") === location.hash) setTimeout(follow);
  });
  follow();
}
