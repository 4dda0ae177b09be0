// Two recordings side by side.
import assert from "node:assert/strict";
import { DESKTOP, MARKUP, PHONE, key, visit, webTest } from "./support.js";

/** Opens the recordings of two seats of a party that was tampered with. */
async function compare(t, flags, seats = [0, 1], device = DESKTOP) {
    t.home.run(["radio", "--runs", "1", "--save", ".", ...flags]);
    const files = seats.map((seat) => `seat${seat}.karst`);
    const page = await visit(t, (await t.home.serve(["replay", ...files])).url, { device });
    const texts = (selector) => page.locator(selector).allTextContents();
    return {
        page,
        captions: await texts(".caption"),
        logs: await texts(".paper"),
        verdict: await page.locator("#findings summary").textContent(),
        sections: await texts("#findings section"),
    };
}

webTest("each pane tells what its own machine did, and the cause stands apart", async (t) => {
    const flags = ["--players", `${MARKUP},bo`, "--tamper", "1:6:monsters[0].hp=1"];
    const { page, captions, logs, verdict, sections } = await compare(t, flags, [0, 1], PHONE);
    assert.equal(verdict, "Turn 6: the states differ. The fault is with seat 1 (bo).");
    assert.ok(captions[0].startsWith(`seat 0 (${MARKUP})`));
    assert.doesNotMatch(captions[0], /At fault/);
    assert.match(captions[1], /^seat 1 \(bo\).*At fault/);
    assert.match(logs[0], /14 left/);
    assert.match(logs[1], /ogre for 6, and it dies/);
    assert.doesNotMatch(logs[1], /14 left/);
    assert.match(sections[0], /monsters\[0\]\.hp201$/);
    assert.match(sections[1], /^From that followed.*loot\.tier/);
    assert.match(sections[2], /below\(20\)=12 @ strike/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await key(page, "Turn back").click();
    assert.equal(await page.locator(".caption strong").count(), 0);
});

webTest("two that agree are not said to part", async (t) => {
    const { page, verdict, sections } = await compare(
        t,
        ["--tamper", "1:5:players[0].hp=3"],
        [0, 2],
    );
    assert.match(verdict, /^These two agree.*seat 1 \(Player 2\), whose recording is not on/);
    assert.match(sections[0], /seat 1 \(Player 2\)players\[0\]\.hp203$/);
    assert.equal(await page.locator(".differing, .caption small").count(), 0);
});

webTest("a stray draw shows in its machine's pane", async (t) => {
    const { page, captions } = await compare(t, ["--tamper", "1:3:draw"]);
    const areWhole = (names) => names.map((name) => name.scrollWidth <= name.clientWidth);
    assert.deepEqual(await page.locator(".foes b").evaluateAll(areWhole), Array(6).fill(true));
    assert.match(captions[0], /0 draws$/);
    assert.match(captions[1], /At fault1 draw; .*stray_draw/);
});

webTest("so does a turn that a machine would not play", async (t) => {
    const flags = ["--players", "ana,bo", "--tamper", "1:4:players[0].hp=0"];
    const { captions, logs } = await compare(t, flags, [1, 0]);
    assert.match(captions[0], /^seat 1.*At faultwould not play the turn; players\[0\]\.hp was 0/);
    assert.match(logs[0], /did not play the turn/);
    assert.doesNotMatch(logs[1], /did not play the turn/);
});

webTest("and a wumpus that is somewhere else", async (t) => {
    const { logs } = await compare(t, [
        "wumpus",
        "--players",
        "ana,bo",
        "--tamper",
        "1:2:wumpus=3",
    ]);
    const smells = logs.map((log) => log.match(/smell of wumpus/g).length);
    assert.equal(smells[0], smells[1] + 1);
});
