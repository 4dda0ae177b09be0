// A real party over loopback, with one member in the page; and one that diverged.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import {
    BUILD,
    MARKUP,
    PHONE,
    assertFitsFingers,
    key,
    middleOf,
    open,
    played,
    settled,
    tap,
    type,
    visit,
    webTest,
} from "./support.js";

async function freeAddress() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await new Promise((closed) => server.close(closed));
    return `127.0.0.1:${port}`;
}

webTest("a party goes from lobby to game, with names and chat as text", async (t) => {
    const { home } = t;
    const address = await freeAddress();
    const { url } = await home.serve(["party", "--nick", "ana", "--listen", address]);
    const other = home.start(["party", "--nick", MARKUP, "--connect", address]);
    const page = await visit(t, url);
    const member = (name) => page.locator(".party li").filter({ hasText: name });
    await member(MARKUP).waitFor();
    await type(page, `I say ${MARKUP}`);
    await page.locator(".chat").getByText(`<ana> I say ${MARKUP}`).waitFor();
    other.stdin.write(`/say <script>alert(1)</script>\n`);
    await page.locator(".chat").getByText(`<${MARKUP}> <script>alert(1)</script>`).waitFor();

    await key(page, "Propose Delve").click();
    let heard = "";
    for await (const bytes of other.stderr.iterator({ destroyOnReturn: false })) {
        if ((heard += bytes).includes("/join")) break;
    }
    other.stdin.write("/join\n");
    await member(MARKUP).getByText("joined").waitFor();
    await key(page, "Begin").click();
    await key(page, "Wait").and(page.locator(":enabled")).waitFor();
    await page.keyboard.press(".");
    await member("ana").getByText("ready").waitFor();
    await member(MARKUP).getByText("awaited").waitFor();
    other.stdin.write("wait\n");
    await played(page, 2);
    assert.equal(await page.locator(".delvers b").getByText(MARKUP, { exact: true }).count(), 1);
    assert.equal(await page.locator("img, body script:not([type])").count(), 0);
});

/** Ana is in the page, and the others take lines. */
async function gather(t, setup, names) {
    const address = await freeAddress();
    const { page } = await open(t, ["party", ...setup, "--nick", "ana", "--listen", address], {
        device: PHONE,
    });
    await key(page, "Propose Delve").and(page.locator(":disabled")).waitFor();
    const others = names.map((name) =>
        t.home.start(["party", "--nick", name, "--connect", address]),
    );
    for (const name of names) await page.locator(".party li", { hasText: name }).waitFor();
    return [page, ...others];
}

function liveKeys(page) {
    return page.locator(".other-keys button:enabled").allTextContents();
}

webTest("the lobby has help, keys that follow its state, and chat that is not lost", async (t) => {
    const [page, bo] = await gather(t, [], ["bo"]);
    const always = ["Play with bots instead"];
    assert.deepEqual(await liveKeys(page), [...always, "Propose a hunt", "Propose Delve"]);
    await assertFitsFingers(page);
    await tap(key(page, "Instructions"));
    await page.getByRole("dialog").getByText("/drop NAME").waitFor();
    await page.keyboard.press("Escape");

    const long = "word ".repeat(50);
    await type(page, long);
    await page.locator(".refusal").waitFor();
    await settled(page);
    assert.equal(await page.getByLabel("Command").inputValue(), long);

    const log = page.locator(".log");
    bo.stdin.write("/say a line\n".repeat(12) + "/say the last\n");
    await page.locator(".chat").getByText("the last").waitFor();
    await log.evaluate((each) => (each.scrollTop = 5));
    bo.stdin.write("/say one more\n/wumpus\n");
    await key(page, "Join").and(page.locator(":enabled")).waitFor();
    assert.deepEqual(await liveKeys(page), [...always, "Join", "Stay out"]);
    assert.equal(await log.evaluate((each) => each.scrollTop), 5);
    await page.locator(".more").getByText("unread").waitFor();
});

webTest("a lost member is named and can be dropped, and the last picture stays", async (t) => {
    const [page, bo, cy] = await gather(t, ["--seed", "3"], ["bo", "cy"]);
    await tap(key(page, "Propose Delve"));
    for (const other of [bo, cy]) other.stdin.write("/join\n");
    await page.getByText("3 are ready").waitFor();
    await tap(key(page, "Begin"));
    await tap(key(page, "Wait"));
    await page.locator(".status").getByText("You play: wait").waitFor();
    assert.equal(await page.locator(".walker:first-child .cursor").count(), 1);
    assert.equal(await page.locator(".delvers .own b").innerText(), "ana");

    cy.kill("SIGKILL");
    await page.locator(".paper").getByText("The connection with cy is lost").waitFor();
    const silence = page.locator(".party li", { hasText: "cy" }).getByText(/silent \d+ s/);
    const { x, y } = await middleOf(key(page, "Drop cy"));
    await assertFitsFingers(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await silence.filter({ hasNotText: await silence.innerText() }).waitFor();
    await page.mouse.up();
    await tap(key(page, "No"));

    await tap(key(page, "Leave game"));
    await tap(key(page, "Yes"));
    await key(page, "Propose Delve").waitFor();
    assert.ok(await page.locator(".dungeon").isVisible());
    await type(page, "well played");
    await page.getByRole("heading", { name: "Lobby" }).waitFor();
});

webTest("a member is asked before climbing ends the hunt for all", async (t) => {
    const [page, bo] = await gather(t, [], ["bo"]);
    await tap(key(page, "Propose a hunt"));
    bo.stdin.write("/join\n");
    for (const name of ["Begin", "Climb", "No", "Climb"]) {
        await tap(key(page, name));
        await settled(page);
    }
    await page.getByRole("dialog").getByText("ends the game for every hunter").waitFor();
    await assertFitsFingers(page);
    assert.equal(await page.locator(".paper .input").count(), 0);
    await tap(key(page, "Yes"));
    await key(page, "Propose a hunt").waitFor();
    assert.ok(await page.locator(".headline").getByText("Daylight").isVisible());
});

webTest("where a drop cannot carry, the way out is to go on with bots", async (t) => {
    const [page, bo] = await gather(t, [], ["bo"]);
    bo.stdin.write("/delve\n/begin\n");
    await tap(key(page, "Join"));
    await key(page, "Wait").waitFor();
    bo.kill("SIGKILL");
    await page.locator(".party li", { hasText: "bo" }).getByText("cut off").waitFor();
    assert.deepEqual(await page.locator(".party button").allTextContents(), ["Go on with bots"]);
    for (const name of ["Go on with bots", "Yes"]) await tap(key(page, name));
    await page.locator(".party").waitFor({ state: "hidden" });
    await tap(key(page, "Wait"));
    await played(page, 2);
});

webTest("a game goes on unpaused once the only other member is dropped", async (t) => {
    const [page, bo] = await gather(t, ["--seed", "3"], ["bo"]);
    await tap(key(page, "Propose Delve"));
    bo.stdin.write("/join\n");
    await tap(key(page, "Begin"));
    await key(page, "Wait").waitFor();
    bo.kill("SIGKILL");
    await page.locator(".status").getByText("Paused").waitFor();
    for (const name of ["Drop bo", "Yes"]) await tap(key(page, name));
    await key(page, "Go on with bots").waitFor({ state: "detached" });
    await tap(key(page, "Wait"));
    await played(page, 1);
    assert.doesNotMatch(await page.locator(".status").textContent(), /Paused/);
    await tap(key(page, "Instructions"));
    await page
        .getByRole("dialog")
        .getByText(/Recorded in .*delve-.*\.karst/)
        .waitFor();
});

webTest("a plug-in's game is played by its buttons in a party", async (t) => {
    const party = ["--load", join(BUILD, "frogs.so"), "party", "frogs", "--party-size", "2"];
    const address = await freeAddress();
    const { url } = await t.home.serve([...party, "--nick", "ana", "--listen", address]);
    const page = await visit(t, url);
    t.home.start([...party, "--nick", "bo", "--connect", address, "--bot", "hungry"]);
    await key(page, "swap").and(page.locator(":visible")).waitFor();
    await page.getByRole("button", { name: /^leap . north/ }).click();
    await played(page, 2);
    assert.equal(await page.locator(".paper .input", { hasText: /^ana> . north/ }).count(), 1);
});

webTest("each side of a divergence shows the state that its own machine held", async (t) => {
    const { home } = t;
    home.run("radio --players 2 --runs 1 --tamper 1:2:players[0].hp=7 --save air".split(" "));
    const { url } = await home.serve(["replay", "air/seat0.karst", "air/seat1.karst"]);
    const page = await visit(t, url);
    await page.locator("#findings summary").getByText("Turn 2: the states differ").waitFor();
    const health = () => page.locator(".delvers li:first-child .hp").allTextContents();
    assert.deepEqual(await health(), ["20/20", "7/20"]);
    await key(page, "Turn back").click();
    assert.deepEqual(await health(), ["20/20", "20/20"]);
});
