// Whole games in the page, each held against the same inputs at the terminal.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, key, played, tap, type, visit, webTest } from "./support.js";

const HUNT = ["wumpus", "--seed", "6", "--set", "depth=1"];
const DELVE = ["delve", "--seed", "2", "--set", "depth=2"];
const COMPASS = { n: "north", s: "south", e: "east", w: "west" };
const ARROWS = { n: "ArrowUp", s: "ArrowDown", e: "ArrowRight", w: "ArrowLeft" };

function transcript(page) {
    return page.locator(".paper p:not(.notice)").allTextContents();
}

/** Plays a bot's inputs in the page, reloading half way, and compares what that leaves. */
async function playThrough(t, setup, { device, skin = "remaster", enter }) {
    const { home } = t;
    const inputs = home.botInputs(setup, setup[0] === "delve" ? "pathfinder" : "sage");
    const printed = home.run(["play", ...setup, "-o", "terminal.karst"], inputs);
    const { url, stop } = await home.serve(["play", ...setup, "-o", "web.karst"]);
    const page = await visit(t, `${url}?skin=${skin}`, { device });
    for (const [i, input] of inputs.entries()) {
        if (i === inputs.length >> 1) await page.reload();
        await played(page, i);
        await enter(page, input, i);
        await played(page, i + 1);
    }
    await key(page, "Play again").waitFor();
    assert.equal(await page.locator("html.printed").count(), Number(skin === "1973"));
    assert.equal(await page.evaluate(() => document.body.scrollWidth), device.viewport.width);
    const words = printed.split("\n").slice(0, -1);
    const drawsRoom = (line) => /^ {2}#/.test(line);
    assert.deepEqual(
        await transcript(page),
        words.filter((line) => !drawsRoom(line)),
    );
    await stop();
    await page.getByText("karst has stopped").waitFor();
    const [web, terminal] = ["web.karst", "terminal.karst"].map((file) => home.verify(file));
    assert.equal(web.status, "ok");
    assert.equal(web.digest, terminal.digest);
    return page;
}

function tapHunt(roomOf) {
    return async (page, input) => {
        const [verb, ...rooms] = input.split(" ");
        if (verb === "shoot") await tap(key(page, "Shoot"));
        for (const room of rooms) await tap(roomOf(page, room));
        if (verb === "shoot") await tap(page.getByRole("button", { name: /^Loose/ }));
    };
}

for (const skin of ["remaster", "1973"]) {
    webTest(`a hunt by keys in the ${skin} skin`, (t) =>
        playThrough(t, HUNT, { device: DESKTOP, skin, enter: type }),
    );
}

webTest("a hunt by taps on the remaster's map ends in the reveal and the standings", async (t) => {
    const enter = tapHunt((page, room) => page.locator(`.cave [data-room="${room}"]`));
    const page = await playThrough(t, HUNT, { device: PHONE, enter });
    const [, lair] = /The wumpus was in room (\d+)/.exec((await transcript(page)).join());
    assert.match(await page.locator(".cave").ariaSnapshot(), RegExp(`the wumpus in ${lair}\\.`));
    assert.equal(await page.locator(".cave :is(.found, .slain)").count(), 5);
    assert.doesNotMatch(await page.locator("#announcer").textContent(), /next cave/);
    await tap(key(page, "Standings"));
    assert.match(await page.locator("#dialog tbody").innerText(), /^1\s+Player 1\s+1\s/);
});

webTest("a cave that has ended stays on the map until the next hunter goes on", async (t) => {
    const { url } = await t.home.serve([
        "play",
        "--seed",
        "46",
        "--set",
        "pits=0 bats=0",
        "--players",
        "ana,bo",
    ]);
    const page = await visit(t, url);
    await key(page, "Shoot").waitFor();
    await type(page, "shoot 12");
    await page.getByText("The wumpus is slain").waitFor();
    assert.equal(await page.locator(".who b").textContent(), "ana");
    await page.getByPlaceholder("Go on to the next cave").waitFor();
    await key(page, "Go on").click();
    await page.getByPlaceholder("bo, your move").waitFor();
    assert.equal(await page.locator(".who b").textContent(), "bo");
    assert.equal(await page.locator(".cave :is(.found, .slain)").count(), 0);
});

webTest("a hunt by taps in the 1973 skin", (t) => {
    const enter = tapHunt((page, room) => page.locator(`.keys [data-room="${room}"]`));
    return playThrough(t, HUNT, { device: PHONE, skin: "1973", enter });
});

webTest("a delve by keys", (t) => {
    const enter = (page, input) => {
        const [verb, way] = input.split(" ");
        if (!way) return type(page, input);
        return page.keyboard.press(`${verb === "attack" ? "Shift+" : ""}${ARROWS[way]}`);
    };
    return playThrough(t, DELVE, { device: DESKTOP, enter });
});

webTest("a delve by taps on its keys and its tiles", (t) => {
    const enter = async (page, input, turn) => {
        const [verb, way] = input.split(" ");
        if (verb !== "move" || turn % 2) {
            const name = RegExp(`^${verb} ?${COMPASS[way] ?? ""}$`, "i");
            return tap(page.getByRole("button", { name }));
        }
        const { scene } = await page.evaluate(async () => (await fetch("state")).json());
        const [{ x, y }] = scene.picture.players;
        const to = { n: [x, y - 1], s: [x, y + 1], e: [x + 1, y], w: [x - 1, y] }[way];
        return tap(page.locator(`[data-square="${to}"]`));
    };
    return playThrough(t, DELVE, { device: PHONE, enter });
});
