// Games from plug-ins: their canvas, their own page, and the hand-over in one that has secrets.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUILD, PHONE, key, played, tap, type, visit, webTest } from "./support.js";

const LOAD = ["--load", join(BUILD, "frogs.so")];
const FROGS = [...LOAD, "play", "frogs", "--seed", "3", "--set", "turns=3"];
const WITH_BOT = [...FROGS, "--players", "ana,bot:hungry"];

function inputsOf(page, name) {
    return page.locator(".paper .input", { hasText: `${name}>` }).allTextContents();
}

webTest("a game is played by taps on its canvas, and its exported file shows it", async (t) => {
    const { home } = t;
    const { url, stop } = await home.serve([...WITH_BOT, "-o", "web.karst"]);
    const page = await visit(t, url, { device: PHONE });
    const lines = [];
    for (const way of ["south", "north", "south"]) {
        const leap = page.getByRole("button", { name: RegExp(`^leap . ${way}`) });
        await leap.waitFor();
        for (const each of await page.locator("button[data-key]").all()) {
            const { width, height } = await each.boundingBox();
            assert.ok(Math.min(width, height) >= 44, `${width} by ${height}`);
        }
        lines.push(/leap (. \w+)/.exec(await leap.ariaSnapshot())[1]);
        await tap(leap);
        await played(page, 2 * lines.length);
    }
    await key(page, "Play again").waitFor();
    assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
    const picture = () => page.locator(".stage svg g:nth-child(2)").innerHTML();
    const last = await picture();
    await stop();
    home.run([...WITH_BOT, "-o", "typed.karst"], lines);
    const digestOf = (file) => JSON.parse(home.run([...LOAD, "verify", "--json", file])).digest;
    assert.equal(digestOf("web.karst"), digestOf("typed.karst"));

    home.run([...LOAD, "export", "web.karst", "-o", "web.html"]);
    await visit(t, pathToFileURL(join(home.folder, "web.html")).href, { device: PHONE });
    assert.notEqual(await picture(), last);
    await tap(key(page, "Last turn"));
    assert.equal(await picture(), last);
    assert.match(last, /<image [^>]*href="data:image\/png/);
});

webTest("keys go to the game, a sprite glides, and a line can still be typed", async (t) => {
    const page = await visit(t, (await t.home.serve(WITH_BOT)).url, { moving: true });
    await key(page, "swap").waitFor();
    await page.evaluate(() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            window.glided = this.tagName;
            return animate.apply(this, how);
        };
    });
    await page.keyboard.press("ArrowRight");
    await played(page, 2);
    assert.equal(await page.evaluate(() => window.glided), "image");
    await key(page, "swap").press("Enter");
    await played(page, 4);
    assert.match((await inputsOf(page, "ana")).join(), /^ana> . east,ana> . swap$/);

    await page.keyboard.press("?");
    await page.getByRole("dialog").getByText("swap the picked card").waitFor();
    await page.keyboard.press("Escape");
    await page.getByLabel("Command").focus();
    await type(page, "9 north");
    await page.locator(".refusal").getByText("You hold no 9").waitFor();
});

webTest("a hand-over leaves nothing of the last seat in the page, reloaded or not", async (t) => {
    const page = await visit(t, (await t.home.serve([...FROGS, "--players", "ana,bo"])).url);
    const everything = () => page.evaluate(() => document.body.innerHTML);
    const takeScreen = async (name) => {
        for (const reloads of [false, true]) {
            if (reloads) await page.reload();
            await page.getByText(`Pass the screen to ${name}`).waitFor();
            assert.doesNotMatch(await everything(), /You draw|\d swap|pick the \d|<image/);
        }
        await key(page, "I am ready").click();
        await key(page, "swap").waitFor();
    };
    for (const [i, name] of ["ana", "bo", "ana"].entries()) {
        await takeScreen(name);
        if (i === 2) assert.match(await everything(), /ana&gt; \d swap/);
        await page.keyboard.press("x");
    }
    await takeScreen("bo");
    assert.deepEqual(await inputsOf(page, "ana"), ["ana> (a secret move)"]);
    assert.match((await inputsOf(page, "bo")).join(), /^bo> \d swap$/);
    assert.equal(await page.locator(".paper").getByText("You draw").count(), 1);
});

async function visitPig(t, screen, options) {
    const load = ["pig.so", screen].flatMap((file) => ["--load", join(BUILD, file)]);
    return visit(t, (await t.home.serve([...load, "play", "pig", "--seed", "1"])).url, options);
}

webTest("a canvas has skins and a caption, and a small button gets a large twin", async (t) => {
    const page = await visitPig(t, "pig_canvas.so", { device: PHONE });
    await page.getByRole("img", { name: /sunlit 骰 ?子 <b>/ }).waitFor();
    assert.equal(await page.locator("text", { hasText: "骰" }).getAttribute("textLength"), "20");
    await tap(key(page, "Night"));
    await page.getByRole("img", { name: /moonlit/ }).waitFor();
    const { width, height } = await key(page, "Roll <i>").boundingBox();
    assert.ok(Math.min(width, height) >= 44);
    await tap(key(page, "Roll <i>"));
    await page.locator(".facts").getByText("After 1").waitFor();
    await tap(key(page, "Paper"));
    assert.equal(await page.locator("html.printed").count(), 1);
    assert.ok(await page.locator(".stage").isHidden());
});

webTest("a plug-in's own script, style and markup are admitted", async (t) => {
    const page = await visitPig(t, "pig_script.so");
    await key(page, "Roll 0").click();
    await key(page, "Roll 1").waitFor();
    const colour = await page.locator("#sty").evaluate((each) => getComputedStyle(each).color);
    assert.equal(colour, "rgb(1, 2, 3)");
    assert.equal(await page.locator("#wumpus").count(), 0);
});
