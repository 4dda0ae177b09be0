// Two karsts that share a world of Quest over a slow link, with a page each.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { open } from "./support.js";

/** Small windows, since two that are drawn without a graphics card must keep up. */
const [FIRST, SECOND] = [0, 1].map(() => ({ viewport: { width: 480, height: 300 } }));

async function bound() {
    const socket = createSocket("udp4").bind(0, "127.0.0.1");
    await once(socket, "listening");
    return socket.unref();
}

/** Gives a port that leads to another. A datagram takes 35 to 65 ms, either way. */
async function slowLink(port) {
    const [near, far] = [await bound(), await bound()];
    const later = (send) => setTimeout(send, 35 + 30 * Math.random()).unref();
    let caller;
    near.on("message", (bytes, from) => {
        caller = from.port;
        later(() => far.send(bytes, port, "127.0.0.1"));
    });
    far.on("message", (bytes) => later(() => near.send(bytes, caller, "127.0.0.1")));
    return near.address().port;
}

export function label(page, text) {
    return page.locator(".label").getByText(text, { exact: true });
}

/** ana hosts, and bo is the guest. They have seen each other. */
export async function meet(t, guestDevice = SECOND) {
    const spare = await bound();
    const { port } = spare.address();
    spare.close();
    const party = (nick, device, ...link) =>
        open(t, ["party", "quest", "--nick", nick, "--seed", "1", "-o", `${nick}.karst`, ...link], {
            device,
            moving: true,
        });
    const ana = await party("ana", FIRST, "--listen", `127.0.0.1:${port}`);
    await ana.page.getByRole("img", { name: "ana in Springhead" }).waitFor();
    const bo = await party("bo", guestDevice, "--connect", `127.0.0.1:${await slowLink(port)}`);
    await label(ana.page, "bo").waitFor();
    await label(bo.page, "ana").waitFor();
    return { ana, bo };
}
