/** The shapes of docs/daily.md that the pages read. This file holds types only and is never loaded. */

/**
 * @typedef {object} Entry
 * @property {number} place
 * @property {string} player
 * @property {string} name
 * @property {number} home
 * @property {number} time_ms
 * @property {number} days
 * @property {string | null} race
 */

/** @typedef {{ place: number, percentile: number, neighbours: Entry[] }} Standing */
/** @typedef {{ home: [number, number], time_ms: [number, number] | null, count: number }} Bar */

/**
 * A page of a leaderboard. The optional fields are a day's alone.
 * @typedef {object} Board
 * @property {string} variant
 * @property {string} date
 * @property {number} closes_at
 * @property {number} total
 * @property {number} offset
 * @property {Entry[]} entries
 * @property {Standing | null} standing
 * @property {string} [grade]
 * @property {number} [public_at]
 * @property {string | null} [commitment]
 * @property {string | null} [seed]
 * @property {Bar[]} [histogram]
 * @property {boolean} [removed]
 */

/** @typedef {{ code: string, name: string, owner: string, members: { player: string, name: string }[] }} League */

/**
 * @typedef {object} Played
 * @property {string} race
 * @property {string} variant
 * @property {"daily" | "race" | "solo" | "known"} kind
 * @property {string | null} daily
 * @property {number} started_at
 * @property {string} status
 * @property {number} place
 * @property {number} racers
 * @property {number} home
 * @property {number} time_ms
 * @property {string | null} left_off
 */

/**
 * @typedef {object} Profile
 * @property {string} today
 * @property {{ date: string, variant: string, code: string, result: Played | null }[]} attempts
 * @property {{ current: number, best: number }} streak
 * @property {string[]} played
 * @property {string[]} won
 * @property {Played[]} best
 * @property {Played[]} recent
 * @property {{ code: string, name: string, size: number }[]} leagues
 */

export {};
