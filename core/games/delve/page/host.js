// What this page uses of karst's.
export const { announce, button, counted, hit, html, jitter, openDialog, refill, svg } = karst;
