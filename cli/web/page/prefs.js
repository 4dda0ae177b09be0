// The switches in the bar: skin, music and effects.
import { find, hit } from "./dom.js";

export const prefs = { skin: "remaster", music: true, effects: true, game: "" };

/** @type {(() => void)[]} */
const prefsWatchers = [];

/** Only the hunt has a 1973 skin. */
export function onPaper() {
    return prefs.game === "wumpus" && prefs.skin === "1973";
}

/** @param {() => void} watcher */
export function watchPrefs(watcher) {
    prefsWatchers.push(watcher);
}

/**
 * Every run of karst has a new port, and so a new localStorage; but cookies ignore the port.
 * @param {Partial<typeof prefs>} changes
 */
function changePrefs(changes) {
    Object.assign(prefs, changes);
    const saved = `${prefs.skin}.${Number(prefs.music)}.${Number(prefs.effects)}`;
    try {
        document.cookie = `karst=${saved}; path=/; max-age=31536000; samesite=strict`;
    } catch {
        // A sandboxed page forgets them.
    }
    document.documentElement.dataset.skin = onPaper() ? "1973" : "remaster";
    document.documentElement.dataset.game = prefs.game;
    find("#skins").hidden = prefs.game !== "wumpus";
    for (const choice of find("#skins").querySelectorAll("button")) {
        choice.ariaPressed = String(choice.dataset.skin === prefs.skin);
    }
    find("#music").ariaPressed = String(prefs.music);
    find("#effects").ariaPressed = String(prefs.effects);
    for (const watcher of prefsWatchers) watcher();
}

/** @param {Game | undefined} game the one that the page is about, if any */
export function dressFor(game) {
    find("#title").textContent = game?.title ?? "karst";
    document.title = game ? `${game.title} · karst` : "karst";
    if (prefs.game !== (game?.name ?? "")) changePrefs({ game: game?.name ?? "" });
}

function savedPrefs() {
    try {
        return /\bkarst=(1973|remaster)\.([01])\.([01])/.exec(document.cookie);
    } catch {
        return null;
    }
}

export function startPrefs() {
    const [, skin, music, effects] = savedPrefs() ?? [];
    changePrefs(skin ? { skin, music: music === "1", effects: effects === "1" } : {});
    // The skin in the URL is taken out of it, so that a reload keeps any that is chosen since.
    const url = new URL(location.href);
    if (url.searchParams.has("skin")) {
        changePrefs({ skin: url.searchParams.get("skin") === "1973" ? "1973" : "remaster" });
        url.searchParams.delete("skin");
        history.replaceState(null, "", url);
    }
    find("#skins").onclick = (event) => changePrefs({ skin: hit(event, "skin") ?? prefs.skin });
    find("#music").onclick = () => changePrefs({ music: !prefs.music });
    find("#effects").onclick = () => changePrefs({ effects: !prefs.effects });
}
