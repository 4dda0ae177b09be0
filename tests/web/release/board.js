// A board on loopback, for the checks of a release.
import { createInterface } from "node:readline";

/** Gives its URL. */
export async function startBoard(home, flags = []) {
    const server = home.start(["serve", "--listen", "127.0.0.1:0", ...flags]);
    for await (const url of createInterface(server.stdout)) return url;
    throw new Error("karst serve printed no URL");
}

export async function boardWithGame(home) {
    const url = await startBoard(home);
    home.run(["play", "--nick", "ana", "--board", url], ["climb"]);
    return url;
}
