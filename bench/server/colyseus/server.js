/** The rival's process. VARIANT is the game as JSON. With REDIS_URL, a unix:// address, moves are stored. */

import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Redis from "ioredis";
import { raceRoom } from "./room.js";

const { VARIANT, REDIS_URL } = process.env;

const redis = REDIS_URL
  ? new Redis({ path: decodeURIComponent(new URL(REDIS_URL).pathname), enableAutoPipelining: true })
  : null;

// Pings go out as rarely as Impatience's. The default, every 3 s, would count against Colyseus.
const transport = new WebSocketTransport({ pingInterval: 20_000, maxPayload: 16_384 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("race", raceRoom(JSON.parse(VARIANT), redis));

await server.listen(0, "127.0.0.1", 4096);
console.log(`Listening on 127.0.0.1:${transport.server.address().port}`);
