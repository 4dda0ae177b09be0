// The first screen of a game in real time: it asks for a name, or offers the one from last time.
import { find, findInput } from "./dom.js";

/**
 * @param {State} state
 * @param {(line: string) => void} send
 */
export function showWelcome({ welcome, game, log }, send) {
    const [form, name] = [find("#welcome"), findInput("#welcome-name")];
    const isNew = welcome !== null && form.hidden;
    form.hidden = !welcome;
    if (!welcome) return;
    for (const entry of log)
        if (entry.kind === "refusal") find("#welcome-refusal").textContent = entry.text;
    if (!isNew) return;
    const update = () => {
        const isKnown = welcome.name !== "" && name.value === welcome.name;
        const other = "A name that has played here before gets its character back.";
        find("#welcome-haul").textContent = isKnown ? welcome.haul : welcome.name && other;
        find("button", form).textContent = isKnown ? "Go on" : "Begin";
        find("#welcome-refusal").textContent = "";
    };
    find("h2", form).textContent = game?.title ?? "";
    name.value = welcome.name;
    name.oninput = update;
    form.onsubmit = (event) => {
        event.preventDefault();
        send(`/name ${name.value}`);
    };
    update();
    if (matchMedia("(pointer: fine)").matches) name.select();
}
