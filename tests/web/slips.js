// No tap or key does something that the player did not mean.
import assert from "node:assert/strict";
import { join } from "node:path";
import {
    BUILD,
    PHONE,
    inputsOn,
    key,
    middleOf,
    open,
    played,
    settled,
    tap,
    tapAt,
    type,
    webTest,
} from "./support.js";

const SAFE_HUNT = ["play", "--seed", "1", "--set", "pits=0 bats=0"]; // room 11, by 10, 12 and 19

/** Whole numbers below a bound, the same for the same seed. */
function dice(seed) {
    let state = seed;
    return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** In the page: a point on each control that can be tapped, with the words that a person sees. */
function findControls([across, down]) {
    const scope = document.querySelector("dialog[open]") ?? document.querySelector("#panes");
    return [...scope.querySelectorAll("button:enabled, [data-key], .room")].flatMap((control) => {
        const box = control.getBoundingClientRect();
        const [x, y] = [box.x + box.width * across, box.y + box.height * down];
        if (!control.contains(document.elementFromPoint(x, y))) return [];
        const { room, square } = control.dataset;
        const onMap =
            control.matches(".room") &&
            `${control.closest(".aiming") ? "Aim" : "Move to"} room ${room}`;
        const onFloor = square && (control.hasAttribute("data-foe") ? "A monster" : "A square");
        const label = onMap || onFloor || control.ariaLabel || control.title || control.textContent;
        return { x, y, label, isKey: control.matches("button") };
    });
}

/** The inputs that a label promises. */
function promiseOf(label) {
    const promises = [
        [/^Move to room (\d+)$/, "move $1"],
        [/^Loose (.*)/, "shoot $1"],
        [/^(Move|Attack) (.).*/, "$1 $2"],
        [/^(Climb|Wait|Drop|Descend|Leave)$/, "$1"],
        [/^A square$/, "move ."],
        [/^A monster$/, "(move|attack) ."],
        [/^leap (.*)/, "$1"],
        [/^swap$/, ". swap"],
    ];
    const [pattern, input] = promises.find(([each]) => each.test(label)) ?? [/.*/, "nothing"];
    return RegExp(`^(ana)?> ${label.replace(pattern, input).replaceAll("\u2013", " ")}$`, "i");
}

/** Taps twice on one spot, before or after karst has answered, and checks what was played. */
async function tapAtRandom(t, args, query, rounds) {
    const { page } = await open(t, args, { device: PHONE, query });
    await page.locator(".pictured").first().waitFor();
    page.isTouched = false; // A mouse's click has been handled by the time that it is reported.
    const roll = dice(rounds);
    const own = async () => (await inputsOn(page)).filter((line) => /^(ana)?>/.test(line));
    let [heldBack, before, changes] = ["", 0, 0];
    for (let round = 0; round < rounds; round++) {
        const spot = [0.2 + roll(60) / 100, 0.2 + roll(60) / 100];
        const all = await page.evaluate(findControls, spot);
        const liked = all.filter(
            ({ label, isKey }) => isKey && /^(Move|Attack|Loose|Yes|leap|Play)/.test(label),
        );
        const controls =
            roll(2) && liked.length > 0 ? liked : all.filter((each) => each.isKey || !roll(8));
        const control = controls[roll(controls.length)];
        const gapMs = 40 + roll(450);
        await tapAt(page, control);
        if (roll(4)) await settled(page);
        await tapAt(page, control, gapMs);
        await settled(page);

        const inputs = (await own()).slice(before);
        const promise = promiseOf(control.label === "Yes" ? heldBack : control.label);
        const story = `round ${round}: ${control.label} twice in ${gapMs} ms played ${inputs}`;
        assert.ok(
            inputs.every((input) => promise.test(input)),
            story,
        );
        assert.ok(inputs.length <= (gapMs < 300 ? 1 : 2), story);
        [heldBack, before] = [control.label, before + inputs.length];
        const after = await page.evaluate(findControls, spot);
        changes += !after.some(
            ({ x, y, label }) => x === control.x && y === control.y && label === control.label,
        );
        if (control.label !== "Play again") continue;
        assert.ok(await page.locator("#setup").isVisible(), story);
        await page.getByLabel("Seed").fill(String(round));
        await tap(key(page, "Begin"));
        await page.locator("#panes").waitFor();
    }
    assert.ok(before >= rounds / 6 && changes >= 3, `${before} moves, ${changes} changed keys`);
}

const RANDOM_TAPS = {
    "the remaster's hunt": [["play", "--seed", "2"], "", 30],
    "the 1973 hunt": [["play", "--seed", "3"], "?skin=1973", 24],
    Delve: [["play", "delve", "--seed", "3"], "", 32],
    Frogs: [
        [
            "--load",
            join(BUILD, "frogs.so"),
            "play",
            "frogs",
            "--seed",
            "3",
            "--set",
            "turns=6",
            "--players",
            "ana,bot:hungry",
        ],
        "",
        16,
    ],
};
for (const [name, how] of Object.entries(RANDOM_TAPS))
    webTest(`random double taps in ${name} play only what was under the first`, (t) =>
        tapAtRandom(t, ...how),
    );

webTest(
    "a finger that goes on tapping a key that has changed plays nothing until it pauses",
    async (t) => {
        const { page } = await open(t, SAFE_HUNT, { device: PHONE });
        const spot = await middleOf(key(page, "Move to room 10"));
        for (const gapMs of [2000, 400, 400, 400]) {
            await tapAt(page, spot, gapMs);
            await played(page, 1);
            await settled(page);
        }
        assert.deepEqual(await inputsOn(page), ["> move 10"]);
        await tapAt(page, spot);
        await played(page, 2);
    },
);

webTest("Delve's keys stay where they are, and loot is not left by one tap", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "2"], { device: PHONE });
    const places = () =>
        page
            .locator(".game-keys button")
            .evaluateAll((keys) =>
                keys.map((each) => [each.dataset.line, each.offsetLeft, each.offsetTop]),
            );
    await key(page, "Leave").waitFor();
    const first = await places();
    for (const [i, arrow] of ["Down", "Right", "Right", "Right", "Right", "Right"].entries()) {
        await page.keyboard.press(`Arrow${arrow}`);
        await played(page, i + 1);
    }
    await page.locator(".paper").getByText("On the floor: 5 coins").waitFor();
    assert.deepEqual(await places(), first);
    assert.ok(await key(page, "Attack east").isDisabled());
    await tap(key(page, "Leave"));
    await page.getByRole("dialog").getByText("loot on the floor").waitFor();
    await page.reload();
    await tap(key(page, "No"));
    await settled(page);
    assert.equal((await inputsOn(page)).length, 6);
    await tap(key(page, "Descend"));
    await tap(key(page, "Yes"));
    await page.locator(".who").getByText("Room 2").waitFor();
});

webTest("a tap on a far square of Delve goes round the rubble", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "7"], { device: PHONE });
    for (const [i, square] of ["1,5", "1,5", "1,5", "3,6"].entries()) {
        await tap(page.locator(`[data-square="${square}"]`));
        await played(page, i + 1);
    }
    assert.deepEqual(await inputsOn(page), Array(4).fill("> move s"));
});

webTest(
    "a shot survives the switches, ends at Esc, and is not let fly at oneself unasked",
    async (t) => {
        const { page } = await open(t, SAFE_HUNT, { device: PHONE });
        const rooms = await page.locator(".rooms").boundingBox();
        for (const name of ["Shoot", "Aim through room 10", "Aim through room 11", "Music", "1973"])
            await tap(key(page, name));
        await page.locator(".aim").getByText("your own room").waitFor();
        await tap(key(page, "Remaster"));
        assert.ok(
            (await key(page, "Loose 10\u201311").boundingBox()).x >= rooms.x + rooms.width - 4,
        );
        await tap(key(page, "Loose 10\u201311"));
        await page.getByRole("dialog").getByText("You are standing in room 11").waitFor();
        await tap(key(page, "No"));

        await type(page, "s");
        await page.getByPlaceholder("Through which rooms?").waitFor();
        await page.keyboard.press("Escape");
        await type(page, "12");
        await played(page, 1);
        assert.deepEqual(await inputsOn(page), ["> move 12"]);
    },
);

webTest("a second Enter does not press the key that the first one brought", async (t) => {
    const { page } = await open(t, SAFE_HUNT);
    const [input, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
    const enter = async (afterS) => {
        const press = {
            key: "Enter",
            text: "\r",
            windowsVirtualKeyCode: 13,
            timestamp: start + afterS,
        };
        for (const type of ["keyDown", "keyUp"])
            await input.send("Input.dispatchKeyEvent", { ...press, type });
        await settled(page);
        return page.locator("#setup").isVisible();
    };
    await key(page, "Climb").waitFor();
    await page.getByLabel("Command").fill("climb");
    await enter(0);
    await key(page, "Standings").and(page.locator(":focus")).waitFor();
    await enter(0.1);
    assert.ok(await page.getByRole("dialog").isHidden());
    await key(page, "Play again").focus();
    // The click that a form makes of the first Enter has the real time, however late that was.
    const sinceS = Date.now() / 1000 - start;
    assert.deepEqual([await enter(sinceS + 1), await enter(sinceS + 2)], [true, true]);
});
