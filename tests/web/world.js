// A game in real time: frames that are pushed, keys that are held, and a seat for each page.
import assert from "node:assert/strict";
import { get } from "node:http";
import { join } from "node:path";
import {
    BUILD,
    MARKUP,
    PHONE,
    assertFitsFingers,
    key,
    middleOf,
    open,
    type,
    visit,
    webTest,
} from "./support.js";

const BATS = ["--load", join(BUILD, "bats.so")];
const GAME = [...BATS, "play", "bats", "--players", "ana", "-o", "game.karst"];

/** What each seat did, in order, once karst has stopped. */
function inputsBySeat(home) {
    const inputs = home.turnsOf("game.karst", BATS);
    return [0, 1].map((seat) => inputs.map((each) => each[seat]).filter(Boolean));
}

async function secondPasses(page) {
    const caption = await page
        .getByText(/s until dawn/)
        .first()
        .textContent();
    await page
        .getByText(`${parseInt(caption) - 2} s until dawn`)
        .first()
        .waitFor();
}

webTest("two pages take a seat each, and keys and buttons are held and let go", async (t) => {
    const { page, url, stop } = await open(t, GAME);
    await key(page, "↑ up").waitFor();
    const phone = await visit(t, `${url}?nick=${encodeURIComponent(MARKUP.slice(0, 12))}`, {
        device: PHONE,
    });
    await page
        .getByText(`${MARKUP.slice(0, 12)} has joined.`)
        .first()
        .waitFor();
    await key(phone, "↑ up").waitFor();
    await assertFitsFingers(phone);

    for (const name of ["ArrowRight", "ArrowRight", "ArrowUp"]) await page.keyboard.down(name);
    for (const name of ["ArrowRight", "ArrowUp"]) await page.keyboard.up(name);
    const touch = await phone.context().newCDPSession(phone);
    const touchPoints = [await middleOf(key(phone, "← left"))];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await secondPasses(phone);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await type(page, `/say ${MARKUP}`);
    await phone.locator(".paper").getByText(MARKUP).waitFor();

    // A page that is reloaded keeps its seat, and lets go of what it held.
    await phone.keyboard.down("ArrowDown");
    await secondPasses(phone);
    await phone.reload();
    await secondPasses(phone);
    await phone.keyboard.up("ArrowDown");
    await stop();
    assert.deepEqual(inputsBySeat(t.home), [
        ["fly e", "fly ne", "fly n", "hover"],
        ["fly w", "hover", "fly s", "hover"],
    ]);
});

webTest("sprites glide between the cells that frames put them in", async (t) => {
    const { page } = await open(t, GAME, { moving: true });
    await key(page, "↑ up").waitFor();
    await page.waitForFunction(() =>
        document.getAnimations().some((each) => each.effect.target.closest(".stage .canvas")),
    );
});

function upgradeStatus(url, headers = {}) {
    const handshake = {
        Connection: "Upgrade",
        Upgrade: "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": Buffer.from("sixteen letters!").toString("base64"),
    };
    return new Promise((resolve, reject) =>
        get(url, { headers: { ...handshake, ...headers }, agent: false })
            .on("upgrade", (reply, socket) => resolve(socket.destroy() && reply.statusCode))
            .on("response", (reply) => resolve(reply.resume().statusCode))
            .on("error", reject),
    );
}

webTest("the socket wants the token and karst's own origin", async (t) => {
    const { url, stop } = await t.home.serve(GAME);
    const { origin } = new URL(url);
    const socket = `${url}socket?id=1`;
    assert.equal(await upgradeStatus(`${origin}/socket?id=1`), 403);
    assert.equal(await upgradeStatus(socket, { Origin: "http://elsewhere.example" }), 403);
    assert.equal(await upgradeStatus(socket, { Host: "elsewhere.example" }), 403);
    assert.equal(await upgradeStatus(socket, { "Sec-WebSocket-Version": "8" }), 400);
    assert.equal(await upgradeStatus(socket, { Origin: origin }), 101);
    await stop();
});
