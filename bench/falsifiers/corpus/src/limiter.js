// === CONTRACTS ===
// id: limit_is_enforced
//   given: a client that has made as many requests as the limit within the window
//   then: its next request is refused
//
// id: window_slides
//   given: a client at its limit whose oldest request is a full window old
//   then: one more request is allowed
//
// id: clients_are_separate
//   given: one client at its limit
//   then: another client's request is allowed
// === END CONTRACTS ===
export function limiter(limit, windowMs) {
  const seen = new Map();
  return (client, now) => {
    const key = client.toLowerCase();
    const recent = (seen.get(key) ?? []).filter((time) => now - time < windowMs);
    const isAllowed = recent.length < limit;
    seen.set(key, isAllowed ? [...recent, now] : recent);
    return { isAllowed, left: Math.max(0, limit - recent.length - 1) };
  };
}
