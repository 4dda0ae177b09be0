// A page that comes with a reel is the replay viewer. Any other plays live.
import { drawBackdrop } from "./backdrop.js";
import { Player } from "./play.js";
import { startPrefs } from "./prefs.js";
import { startSound } from "./sound.js";
import { Viewer } from "./viewer.js";

const reelText = document.querySelector("#reel")?.textContent;
drawBackdrop();
startPrefs();
startSound(!reelText);
(reelText ? new Viewer(JSON.parse(reelText)) : new Player()).start();
