// The game that the page is about, and the switches in the bar: skin, music and effects.
import { button, find, hit, refill } from "./dom.js";

export const prefs = { skin: "", music: true, effects: true };

/** @type {Map<string, GamePage>} */
export const gamePages = new Map();
/** @type {Game | undefined} */
export let currentGame;
let askedSkin = "";
/** @type {(() => void)[]} */
const prefsWatchers = [];

/** @type {Karst["register"]} */
export function register(name, page) {
    gamePages.set(name, page);
}

export function currentPage() {
    return gamePages.get(currentGame?.name ?? "");
}

/** A game's own page stands for all of its skins that are not printed. */
function offeredSkins() {
    const skins = currentGame?.skins ?? [];
    if (currentGame?.shown_by !== "script") return skins;
    const own = { name: currentGame.script_skin, is_printed: false };
    return [...skins.filter((skin) => skin.is_printed), own];
}

/** An index into the skins that are offered. */
export function currentSkin() {
    const skins = offeredSkins();
    const usual = currentGame?.shown_by === "script" ? skins.length - 1 : 0;
    const chosen = skins.findIndex((skin) => skin.name === prefs.skin);
    return chosen < 0 ? usual : chosen;
}

export function isPrinted() {
    return offeredSkins()[currentSkin()]?.is_printed ?? false;
}

/** Once the game is known: a note if the URL asked for a skin that only the terminal has. */
export function takeSkinNote() {
    if (!currentGame || !askedSkin) return "";
    const [asked, shown] = [askedSkin, offeredSkins()[currentSkin()]?.name];
    askedSkin = "";
    return shown && shown !== asked
        ? `(This page has no ${asked} skin, so it shows ${shown}.)`
        : "";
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
    const saved = `${encodeURIComponent(prefs.skin)}.${+prefs.music}.${+prefs.effects}`;
    try {
        document.cookie = `karst=${saved}; path=/; max-age=31536000; samesite=strict`;
    } catch {
        // A sandboxed page forgets them.
    }
    document.documentElement.classList.toggle("printed", isPrinted());
    document.documentElement.dataset.game = currentGame?.name ?? "";
    const choices = offeredSkins().map(({ name }, i) => {
        const label = name[0].toUpperCase() + name.slice(1);
        return button({ "data-skin": name, "aria-pressed": `${i === currentSkin()}` }, label);
    });
    refill(find("#skins"), ...choices);
    find("#skins").hidden = choices.length < 2;
    find("#music").ariaPressed = String(prefs.music);
    find("#effects").ariaPressed = String(prefs.effects);
    for (const watcher of prefsWatchers) watcher();
}

/** Music and effects go off together, or if both are off they come on. */
export function toggleSound() {
    const isOn = !prefs.music && !prefs.effects;
    changePrefs({ music: isOn, effects: isOn });
}

/**
 * Only that game's style sheet and markup are in force, so those of two games cannot clash.
 * @param {Game | undefined} game
 */
export function setGame(game) {
    const isNew = game?.name !== currentGame?.name;
    if (game === currentGame && game) return;
    currentGame = game;
    find("#title").textContent = game?.title ?? "karst";
    document.title = game ? `${game.title} · karst` : "karst";
    if (!isNew) return;
    for (const style of document.querySelectorAll("style")) {
        if (style.dataset.of) style.media = style.dataset.of === game?.name ? "all" : "not all";
    }
    const markup = [...document.querySelectorAll("template")].find(
        (template) => game && template.dataset.of === game.name,
    );
    find("#game-markup").replaceChildren(markup?.content.cloneNode(true) ?? "");
    changePrefs({});
}

function savedPrefs() {
    try {
        return /\bkarst=(\w*)\.([01])\.([01])/.exec(document.cookie);
    } catch {
        return null;
    }
}

export function startPrefs() {
    const [saved, skin, music, effects] = savedPrefs() ?? [];
    changePrefs(saved ? { skin, music: music === "1", effects: effects === "1" } : {});
    // The skin in the URL is taken out of it, so that a reload keeps any that is chosen since.
    const url = new URL(location.href);
    if (url.searchParams.has("skin")) {
        askedSkin = url.searchParams.get("skin")?.toLowerCase() ?? "";
        changePrefs({ skin: askedSkin });
        url.searchParams.delete("skin");
        history.replaceState(null, "", url);
    }
    find("#skins").onclick = (event) => changePrefs({ skin: hit(event, "skin") ?? prefs.skin });
    find("#music").onclick = () => changePrefs({ music: !prefs.music });
    find("#effects").onclick = () => changePrefs({ effects: !prefs.effects });
}
