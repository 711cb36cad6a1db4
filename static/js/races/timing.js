/** When the server's answer to this page came, by `performance.now()`. */
export function answeredAt() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.responseStart ?? 0;
}
