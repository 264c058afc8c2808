/** The shapes of docs/protocol.md that the pages read. This file holds types only and is never loaded. */

/**
 * @typedef {object} Variant
 * @property {string} id
 * @property {string} name
 * @property {number} decks
 * @property {number} piles
 * @property {number} depth
 * @property {boolean} moves_runs
 * @property {number} time_limit
 */

/**
 * @typedef {object} Settings
 * @property {"easy" | "medium" | "hard" | "any"} grade
 * @property {"free" | "safe" | "none"} undo
 * @property {number | null} time_limit
 * @property {number} countdown
 * @property {"live" | "fair" | "off"} spectators
 * @property {boolean} listed
 * @property {boolean} locked
 */

/**
 * @typedef {object} Player
 * @property {string} player
 * @property {string} name
 * @property {"waiting" | "ready" | "playing" | "won" | "lost" | "finished"} status
 * @property {number} seq
 * @property {number} home
 * @property {number} stock
 * @property {number | null} place
 * @property {number | null} time_ms
 * @property {number} moves
 * @property {number} wins
 * @property {boolean} connected
 * @property {boolean} left
 * @property {string | null} bot
 */

/**
 * @typedef {object} Board
 * @property {number} seq
 * @property {string[][]} tableau
 * @property {string[]} waste
 * @property {number} stock
 * @property {number} undoable
 * @property {Record<string, number[]>} foundations
 * @property {boolean} [held]
 */

/** @typedef {{ id: number | string, player: string, name: string, text: string, at: number, spectator: boolean }} ChatLine */

/** @typedef {[ms: number, home: number][]} Curve */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {string | null} watch_code
 * @property {string} race
 * @property {number} round
 * @property {string} variant
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {number} now
 * @property {number | null} starts_at
 * @property {number | null} ends_at
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {"finding" | "proved" | "random" | "known"} deal
 * @property {Settings} settings
 * @property {boolean} solo
 * @property {string | null} daily
 * @property {string} [left_off]
 * @property {{ race: string, player: string } | null} ghost
 * @property {ChatLine[]} chat
 * @property {Record<string, Curve>} curves
 * @property {string} host
 * @property {boolean} time_called
 * @property {boolean} starting
 * @property {number} watchers
 * @property {{ player: string, name: string }[]} waiting
 * @property {Player[]} players
 * @property {Board | null} [board]
 * @property {Record<string, Board>} [boards]
 */

/** @typedef {{ type: string, [field: string]: any }} Message */

export {};
