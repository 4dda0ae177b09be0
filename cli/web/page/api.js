// The object `karst`, which is all that a game's script gets of the page: see core/karst_page.d.ts.
import { openDialog } from "./dialogs.js";
import { announce, button, counted, hit, html, jitter, refill, svg } from "./dom.js";
import { score } from "./music.js";
import { isPrinted, register } from "./prefs.js";
import { jingle, patter, slide } from "./sound.js";
import { noise, pitchOf, tone } from "./synth.js";

/** @returns {Karst} */
export function makeApi() {
    const elements = { html, svg, button, refill, hit, counted, jitter };
    const sounds = { jingle, patter, slide, tone, noise, pitchOf, score };
    return Object.freeze({ register, isPrinted, openDialog, announce, ...elements, ...sounds });
}
