// What a small screen shows, and the help.
import assert from "node:assert/strict";
import { PHONE, assertFitsFingers, key, open, played, tap, type, webTest } from "./support.js";

function isInView(line) {
    return line.evaluate((each) => {
        const [own, log] = [each, each.closest(".log")].map((box) => box.getBoundingClientRect());
        return own.top >= log.top && own.bottom <= log.bottom && own.right <= log.right;
    });
}

webTest("a hint's table can be read on a phone", async (t) => {
    const { page } = await open(t, ["play", "--seed", "6"], { device: PHONE });
    await key(page, "Shoot").waitFor();
    await assertFitsFingers(page);
    await type(page, "hint");
    await page.locator(".log.enlarged").waitFor();
    const table = page.locator(".paper table").first();
    assert.match(await table.innerText(), /^room\s+wumpus\s+pit\s+bats\n.?1\s/);
    assert.ok(await isInView(table));
    await tap(key(page, "Shoot"));
    await page.locator(".cave").waitFor();
});

webTest("a turn that does not fit says so, and a tap shows all of it", async (t) => {
    const { page } = await open(
        t,
        ["play", "delve", "--seed", "1", "--players", "ana,bot:greedy,bot:greedy,bot:greedy"],
        { device: PHONE },
    );
    const more = page.locator(".more");
    for (let turn = 1; turn < 12 && (await more.isHidden()); turn++) {
        await tap(key(page, "Wait"));
        await played(page, 4 * turn);
    }
    assert.match(await more.innerText(), /^\d+ more line/);
    await assertFitsFingers(page);
    assert.deepEqual(await page.locator(".delvers b:visible").allInnerTexts(), [
        "ana",
        "greedy",
        "greedy 2",
        "greedy 3",
    ]);
    assert.match(await page.locator(".foes li").first().innerText(), /\d+\/\d+/);
    const first = page.locator(".paper .input + .story").last();
    assert.ok(!(await isInView(first)));
    await tap(more);
    await page.locator(".log.enlarged").waitFor();
    assert.ok(await isInView(first));
});

webTest("the inputs of two quiet turns do not share a row", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "7"]);
    for (const turn of [1, 2]) {
        await tap(key(page, "Wait"));
        await played(page, turn);
    }
    const tops = await page
        .locator(".paper .input")
        .evaluateAll((all) => all.map((each) => each.offsetTop));
    assert.ok(tops[0] < tops[1]);
});

webTest("Delve's help shows its pictures, and it has a hint", async (t) => {
    const { page } = await open(t, ["play", "delve", "--seed", "2"], { device: PHONE });
    await key(page, "Wait").waitFor();
    await type(page, "hint");
    await page.locator(".paper").getByText("The veteran would: ").waitFor();
    await type(page, "?");
    await page.locator(".legend p", { hasText: "goblin" }).locator("svg").waitFor();
    const words = await page.getByRole("dialog").innerText();
    assert.doesNotMatch(words, /g goblin|\} bow/);
    assert.match(words, /hint\s+ask a bot/);
});

webTest("Delve's legend has the monsters' figures under the game's settings", async (t) => {
    const settings = ["--set", "monster_health=200", "--set", "monster_damage=150"];
    const { page } = await open(t, ["play", "delve", ...settings], { device: PHONE });
    await key(page, "Wait").waitFor();
    await type(page, "?");
    const rat = page.locator(".legend p", { hasText: "rat" });
    assert.equal(await rat.locator("small").innerText(), "health 12, d5");
});

webTest("the cave's numbers can be read however little room the picture has", async (t) => {
    const { page } = await open(t, ["play", "--seed", "6"], { device: PHONE });
    await key(page, "Shoot").waitFor();
    for (const height of [240, 220, 195, 160]) {
        const smallest = await page.locator(".stage").evaluate((stage, px) => {
            stage.style.flex = `0 0 ${px}px`;
            const size = (text) =>
                parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
            return Math.min(...[...stage.querySelectorAll(".room text, .tag")].map(size));
        }, height);
        assert.ok(smallest >= 12 && smallest < 16, `${smallest} px at ${height}`);
    }
});

webTest("Begin is in sight in a small desktop window", async (t) => {
    const { page } = await open(t, ["play"], { device: { viewport: { width: 800, height: 600 } } });
    await key(page, "Begin").waitFor();
    const { y, height } = await key(page, "Begin").boundingBox();
    assert.ok(y + height <= 600);
});
