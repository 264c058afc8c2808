/** A race for four: check an action, store it, ack it, and tell the others how the racer stands. */

import { Room } from "@colyseus/core";
import { deal } from "../../../client_web/games/deal.js";
import { Run } from "./run.js";

const PROGRESS_MS = 150;

/** The room's class. With no `redis`, nothing is stored. */
export const raceRoom = (variant, redis) =>
  class RaceRoom extends Room {
    maxClients = 4;
    // Boards are private and progress is merged below, so no shared state needs patching.
    patchRate = null;

    /** The latest stored counts of each client that has news. */
    #news = new Map();
    #timer = null;

    onCreate({ race, seed }) {
      this.race = race;
      this.logKey = `race:${race}:log`;
      this.dealt = deal(variant, seed);
      this.onMessage("move", (client, request) => this.#act(client, request, false));
      this.onMessage("restart", (client, request) => this.#act(client, request, true));
    }

    onJoin(client) {
      const run = new Run(variant, this.dealt);
      client.userData = { run, told: null };
      client.send("room", { race: this.race, board: run.board });
    }

    onDispose() {
      clearTimeout(this.#timer);
    }

    #act(client, request, restarts) {
      const { run } = client.userData;
      let card;
      try {
        if (request.race !== this.race) throw new Error("That is not this room's race.");
        if (request.seq !== run.seq + 1) throw new Error(`Expected action ${run.seq + 1}.`);
        if (run.status !== "playing") throw new Error("Your run has ended.");
        card = restarts ? run.restart() : run.play(request.moves);
      } catch (error) {
        client.send("error", { seq: request?.seq, message: error.message });
        return;
      }
      const { seq, home, status } = run;
      const counts = { player: client.sessionId, seq, home, stock: run.board.stock, status };
      const answer = () => {
        if (restarts) client.send("board", { race: this.race, board: run.board });
        client.send("ack", card ? { race: this.race, seq, card } : { race: this.race, seq });
        this.#noteProgress(client, counts);
      };
      if (!redis) return answer();
      // One connection answers in the order asked, which keeps each racer's actions in order.
      // The board is ahead of the log by now, so a failed write has to end the room.
      const line = `${client.sessionId} ${seq} ${restarts ? "restart" : request.moves.join(" ")}`;
      redis.xadd(this.logKey, "*", "e", line).then(answer, () => this.disconnect());
    }

    #noteProgress(client, counts) {
      const { told } = client.userData;
      if (told?.home === counts.home && told.stock === counts.stock && told.status === counts.status) return;
      client.userData.told = counts;
      this.#news.set(client, counts);
      this.#timer ??= setTimeout(() => this.#tellProgress(), PROGRESS_MS);
    }

    /** One serialisation for the room, and one write for each receiver. */
    #tellProgress() {
      const except = this.#news.size === 1 ? [...this.#news.keys()] : undefined;
      this.broadcast("progress", { race: this.race, players: [...this.#news.values()] }, { except });
      this.#news.clear();
      this.#timer = null;
    }
  };
