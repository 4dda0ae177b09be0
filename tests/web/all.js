// One process for all of the tests, so that they share one browser.
import "./games.js";
import "./canvas.js";
import "./crawl.js";
import "./promises.js";
import "./party.js";
import "./pair.js";
import "./slips.js";
import "./truth.js";
import "./phones.js";
import "./world.js";
import "./quest.js";
