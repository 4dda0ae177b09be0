// The set-up screen. ?seed=, ?rules= and ?wizard= in the URL fill it in for the first game.
import { drawPoster } from "./canvas.js";
import { find, findInput, html } from "./dom.js";
import { currentPage } from "./prefs.js";

/**
 * @param {string} group
 * @param {string} value
 * @param {string} label
 * @param {boolean} checked
 */
function radio(group, value, label, checked) {
    const input = html("input", { type: "radio", name: group, value, checked });
    return html("label", {}, input, html("span", {}, label));
}

/** @param {string} group */
function chosen(group) {
    return findInput(`[name=${group}]:checked`).value;
}

/** @param {SetupForm} form */
export function chosenPreset({ presets }) {
    return presets.find((each) => each.name === chosen("rules"));
}

/** @param {SetupForm} form */
function fillPlayers({ min_people, max_people, people: names, bots }) {
    const count = Math.max(min_people, Math.min(names.length, max_people));
    const counts = Array.from({ length: max_people - min_people + 1 }, (_, i) => min_people + i);
    find("#setup-who").textContent = currentPage()?.playersWord ?? "Players";
    find("#setup-count").replaceChildren(
        ...counts.map((each) => radio("count", String(each), String(each), each === count)),
    );
    find("#setup-count").hidden = counts.length < 2;
    find("#setup-bots").textContent = bots.length > 0 ? `Bots play too: ${bots.join(", ")}.` : "";
    find("#setup-names").replaceChildren(
        ...Array.from({ length: max_people }, (_, seat) => {
            const usual = `Player ${seat + 1}`;
            const value = names[seat] === usual ? "" : names[seat];
            return html("input", { value, placeholder: usual, "aria-label": `Name of ${usual}` });
        }),
    );
}

/**
 * @param {SetupForm} form
 * @param {string | null} asked the preset in the URL; karst refuses it if there is no such thing
 */
function fillRules({ game, presets }, asked) {
    const first = asked?.toLowerCase() ?? game.rules ?? "custom";
    const names = presets.map((preset) => preset.name);
    if (!names.includes(first)) names.push(first);
    find("#setup-rules").hidden = names.length < 2;
    find("#setup-presets").replaceChildren(
        ...names.map((name) => radio("rules", name, name, name === first)),
    );
}

/**
 * @param {SetupForm} form
 * @param {URLSearchParams} query
 * @param {(filled: object) => Promise<string>} begin gives the refusal, if there is one
 */
export function fillSetup(form, query, begin) {
    find("#setup-title").textContent = form.game.title;
    const drawn = form.poster && drawPoster(form.poster);
    find("#setup-art").replaceChildren(currentPage()?.poster?.(form.game) ?? drawn ?? "");
    fillPlayers(form);
    fillRules(form, query.get("rules") ?? query.get("preset"));
    findInput("#setup-seed").value = query.get("seed") ?? "";
    const wizard = /^(|1|yes|true|on)$/i.test(query.get("wizard") ?? "no");
    find("#setup-wizard").hidden = !wizard;

    const names = [...find("#setup-names").querySelectorAll("input")];
    const update = () => {
        names.forEach((name, seat) => (name.hidden = seat >= Number(chosen("count"))));
        find("#setup-preset-help").textContent = chosenPreset(form)?.help ?? "";
    };
    update();
    const element = find("#setup-form");
    element.onchange = update;
    element.onsubmit = async (event) => {
        event.preventDefault();
        if (element.ariaBusy === "true") return;
        element.ariaBusy = "true";
        find("#setup-refusal").textContent = await begin({
            players: names.filter((name) => !name.hidden).map((name) => name.value),
            rules: chosen("rules"),
            seed: findInput("#setup-seed").value.trim(),
            wizard,
        });
        element.ariaBusy = "false";
    };
}
