// Keeping the address up to date. Browsers refuse about 100 changes in half a minute.

/** So many changes are made at once, and then one for each pause of so many milliseconds. */
const [ADDRESS_BURST, ADDRESS_PAUSE] = [30, 500];
const address = { timer: 0, busyUntil: 0 };

/**
 * The last of several comes to stand there.
 * @param {string} hash
 */
export function showInAddress(hash) {
  clearTimeout(address.timer);
  if (hash === location.hash) return;
  const now = performance.now();
  const wait = address.busyUntil - now - ADDRESS_BURST * ADDRESS_PAUSE;
  if (wait > 0) {
    address.timer = setTimeout(() => showInAddress(hash), wait);
    return;
  }
  address.busyUntil = Math.max(address.busyUntil, now) + ADDRESS_PAUSE;
  try {
    history.replaceState(null, "", hash);
  } catch {
    // The next change tries again, and nothing else depends on this one.
  }
}
