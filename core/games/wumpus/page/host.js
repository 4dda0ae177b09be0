// What this page uses of karst's.
export const { button, counted, hit, html, isPrinted, jitter, refill, svg } = karst;
