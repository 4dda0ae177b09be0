// A real party over loopback, with one member in the page; and one that diverged.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { BUILD, MARKUP, key, played, type, visit, webTest } from "./support.js";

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
