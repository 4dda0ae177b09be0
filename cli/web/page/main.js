// A page that holds a replay is the viewer, and any other plays live. The games' scripts run after
// this one and before DOMContentLoaded, so by then they have all registered.
import { makeApi } from "./api.js";
import { drawBackdrop } from "./backdrop.js";
import { Player } from "./play.js";
import { startPrefs } from "./prefs.js";
import { startSound } from "./sound.js";
import { guardTaps } from "./taps.js";
import { Viewer } from "./viewer.js";

Object.assign(globalThis, { karst: makeApi() });
addEventListener("DOMContentLoaded", () => {
    const replay = document.querySelector("#replay")?.textContent;
    drawBackdrop();
    guardTaps();
    startPrefs();
    startSound(!replay);
    (replay ? new Viewer(JSON.parse(replay)) : new Player()).start();
});
