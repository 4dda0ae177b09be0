// In real time, tells a player what happened while the page was reloaded, hidden or cut off.
import { wasReloaded } from "./dom.js";

const AWAY = "(away) ";

export class Presence {
    /** @param {import("./play.js").Player} player */
    constructor(player) {
        this.player = player;
        /** @type {number | null} the turn at which the tab was hidden */
        this.hiddenAt = null;
        this.isLost = false;
        this.isFirst = true;
    }

    start() {
        document.addEventListener("visibilitychange", () => {
            if (!this.player.heldKeys.isOn()) return;
            this.player.measure();
            if (!document.hidden) return;
            this.hiddenAt ??= this.player.state?.scene?.turn ?? 0;
            document.title = AWAY + document.title.replace(AWAY, "");
        });
    }

    /** @param {Link} link */
    noteLink(link) {
        if (this.isLost && link === "up" && this.player.heldKeys.isOn())
            this.player.notify("The connection is back.");
        this.isLost = link === "lost";
    }

    /** @param {State} state */
    noteState({ game, scene }) {
        const { player, isFirst, hiddenAt } = this;
        this.isFirst = false;
        if (!game?.tick_hz || !scene) return;
        if (isFirst && scene.seat !== null && wasReloaded())
            player.notify(`You are back, as ${game.players[scene.seat]}.`);
        if (hiddenAt === null || document.hidden) return;
        const seconds = Math.floor((scene.turn - hiddenAt) / game.tick_hz);
        const meanwhile = seconds > 0 ? `The world went on for ${seconds} s` : "The game waited";
        player.notify(`${meanwhile} while this tab was hidden.`);
        document.title = document.title.replace(AWAY, "");
        this.hiddenAt = null;
    }
}
