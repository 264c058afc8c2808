import { lookUp, t } from "../i18n/index.js";

/** The keys which say that a run was over, or its room gone, before an action reached it. */
const TOO_LATE = [
  "time_is_up",
  "run_has_ended",
  "not_current_race",
  "not_in_race",
  "no_seat",
  "only_watching",
  "removed_from_room",
  "no_such_room",
  "room_expired",
];

/** A request that came to nothing. Its `message` is in the player's language. */
export class Refusal extends Error {
  /**
   * @param {{ code: string, message: string, reason?: string | null, key?: string | null,
   *   params?: Record<string, unknown> | null }} error an `error` message, or the body of a failed JSON route
   */
  constructor({ code, message, reason, key, params }) {
    super(lookUp(`error.${key}`, params ?? {}) ?? message);
    this.code = code;
    this.key = key ?? "";
    this.reason = reason ?? undefined;
  }

  /** The connection broke before the answer came. */
  static connectionLost() {
    return new Refusal({ code: "connection_lost", message: t("connection.dropped") });
  }

  /** Whether the connection or the store was down, so that the same request may well work in a moment. */
  get temporary() {
    return this.code === "connection_lost" || this.code === "unavailable";
  }

  /** Whether it is that, or a limit that lifts with time. */
  get passing() {
    return this.temporary || this.code === "rate_limited";
  }

  get tooLate() {
    return TOO_LATE.includes(this.key);
  }
}
