// Generated from docs/protocol.schema.json by `npm run generate`. Do not edit.

export type Protocol =
  | ClientMessage
  | ServerMessage
  | RaceRecord
  | Ack
  | AddBot
  | AskHint
  | AskProfile
  | AskQr
  | AskReview
  | Attempt
  | Board
  | BoardUpdate
  | CallTime
  | Chat
  | Configure
  | Create
  | CreateLeague
  | Daily
  | Error
  | Finish
  | Forget
  | Forgotten
  | Ghost
  | GhostChoice
  | Hello
  | Hint
  | Identified
  | Identify
  | Join
  | JoinLeague
  | League
  | LeagueMember
  | LeagueSummary
  | Leave
  | LeaveLeague
  | Left
  | LeftLeague
  | Ping
  | Play
  | Played
  | Player
  | Pong
  | Profile
  | Progress
  | Promote
  | Qr
  | Ready
  | Rematch
  | Remove
  | Rename
  | Renamed
  | Review
  | Room
  | Roster
  | RunRecord
  | Say
  | Service
  | Settings
  | Start
  | Streak
  | Sync
  | TakeBack
  | Variant
  | Waiting
  | Watch
  | Welcome;
export type ClientMessage =
  | Hello
  | Ping
  | Rename
  | Forget
  | Identify
  | AskQr
  | AskProfile
  | CreateLeague
  | JoinLeague
  | LeaveLeague
  | Create
  | Configure
  | Join
  | Watch
  | Daily
  | Sync
  | Ready
  | Start
  | Leave
  | AddBot
  | Remove
  | Promote
  | Say
  | Play
  | TakeBack
  | Finish
  | CallTime
  | Rematch
  | AskHint
  | AskReview;
export type ServerMessage =
  | Welcome
  | Pong
  | Renamed
  | Forgotten
  | Identified
  | Qr
  | Profile
  | League
  | LeftLeague
  | Service
  | Room
  | Roster
  | Left
  | Chat
  | Ack
  | Progress
  | BoardUpdate
  | Hint
  | Review
  | Error;

export interface Hello {
  type: "hello";
  protocol: 1;
  name?: string | null;
  token?: string | null;
}
export interface Ping {
  type: "ping";
}
export interface Rename {
  type: "rename";
  name: string;
}
export interface Forget {
  type: "forget";
}
export interface Identify {
  type: "identify";
  token: string;
}
export interface AskQr {
  type: "qr";
  text: string;
}
export interface AskProfile {
  type: "profile";
}
export interface CreateLeague {
  type: "create_league";
  name: string;
}
export interface JoinLeague {
  type: "join_league";
  code: string;
}
export interface LeaveLeague {
  type: "leave_league";
  code: string;
  player?: string | null;
}
export interface Create {
  type: "create";
  grade?: ("easy" | "medium" | "hard") | "any" | null;
  seed?: string | null;
  undo?: ("free" | "safe" | "none") | null;
  time_limit?: number | null;
  countdown?: number | null;
  spectators?: ("live" | "fair" | "off") | null;
  listed?: boolean | null;
  locked?: boolean | null;
  variant: string;
  solo?: boolean | null;
  ghost?: GhostChoice | null;
}
export interface GhostChoice {
  race: string;
  player: string;
}
export interface Configure {
  type: "configure";
  grade?: ("easy" | "medium" | "hard") | "any" | null;
  seed?: string | null;
  undo?: ("free" | "safe" | "none") | null;
  time_limit?: number | null;
  countdown?: number | null;
  spectators?: ("live" | "fair" | "off") | null;
  listed?: boolean | null;
  locked?: boolean | null;
  variant?: string | null;
}
export interface Join {
  type: "join";
  code: string;
  next?: boolean;
}
export interface Watch {
  type: "watch";
  code: string;
}
export interface Daily {
  type: "daily";
  variant: string;
}
export interface Sync {
  type: "sync";
}
export interface Ready {
  type: "ready";
  ready?: boolean;
}
export interface Start {
  type: "start";
}
export interface Leave {
  type: "leave";
}
export interface AddBot {
  type: "add_bot";
  level: "casual" | "steady" | "sharp";
}
export interface Remove {
  type: "remove";
  player: string;
}
export interface Promote {
  type: "promote";
  player: string;
}
export interface Say {
  type: "chat";
  text: string;
}
export interface Play {
  type: "move";
  race: string;
  seq: number;
  /**
   * @minItems 1
   */
  moves: [string, ...string[]];
}
export interface TakeBack {
  type: "undo" | "restart";
  race: string;
  seq: number;
}
export interface Finish {
  type: "finish";
  race: string;
}
export interface CallTime {
  type: "call_time";
  race: string;
}
export interface Rematch {
  type: "rematch";
  race: string;
  same?: boolean;
}
export interface AskHint {
  type: "hint";
  race: string;
}
export interface AskReview {
  type: "review";
  race: string;
  player?: string | null;
}
export interface Welcome {
  type: "welcome";
  player: string;
  name: string;
  token: string;
  now: number;
  variants: Variant[];
  origin: string | null;
}
export interface Variant {
  id: string;
  name: string;
  decks: number;
  piles: number;
  depth: number;
  moves_runs: boolean;
  time_limit: number;
}
export interface Pong {
  type: "pong";
  now: number;
}
export interface Renamed {
  type: "renamed";
  name: string;
}
export interface Forgotten {
  type: "forgotten";
}
export interface Identified {
  type: "identified";
  player: string;
  name: string;
}
export interface Qr {
  type: "qr";
  svg: string;
}
export interface Profile {
  type: "profile";
  today: string;
  attempts: Attempt[];
  streak: Streak;
  played: string[];
  won: string[];
  best: Played[];
  recent: Played[];
  leagues: LeagueSummary[];
}
export interface Attempt {
  date: string;
  variant: string;
  code: string;
  result: Played | null;
}
/**
 * One player's part in one race.
 */
export interface Played {
  race: string;
  variant: string;
  kind: "daily" | "race" | "solo" | "known";
  daily: string | null;
  started_at: number;
  status: "playing" | "won" | "lost" | "finished";
  place: number;
  racers: number;
  home: number;
  time_ms: number;
  left_off: string | null;
}
export interface Streak {
  current: number;
  best: number;
}
export interface LeagueSummary {
  code: string;
  name: string;
  size: number;
}
export interface League {
  code: string;
  name: string;
  owner: string;
  members: LeagueMember[];
  type: "league";
}
export interface LeagueMember {
  player: string;
  name: string;
}
export interface LeftLeague {
  type: "left_league";
  code: string;
  player: string;
}
export interface Service {
  type: "service";
  available: boolean;
}
export interface Room {
  type: "room";
  race: string;
  host: string;
  ends_at: number | null;
  time_called: boolean;
  starting: boolean;
  watchers: number;
  waiting: Waiting[];
  players: Player[];
  code: string;
  watch_code: string;
  round: number;
  variant: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  now: number;
  starts_at: number | null;
  commitment: string | null;
  seed: string | null;
  deal: "finding" | "proved" | "random" | "known";
  settings: Settings;
  solo: boolean;
  daily: string | null;
  left_off?: string | null;
  ghost: Ghost | null;
  chat: Chat[];
  curves: {
    [k: string]: [number, number][];
  };
  board?: Board | null;
  boards?: {
    [k: string]: Board;
  } | null;
}
export interface Waiting {
  player: string;
  name: string;
}
export interface Player {
  player: string;
  name: string;
  status: ("waiting" | "ready") | ("playing" | "won" | "lost" | "finished");
  seq: number;
  home: number;
  stock: number;
  place?: number | null;
  time_ms?: number | null;
  moves: number;
  wins: number;
  connected: boolean;
  left?: boolean;
  bot: ("casual" | "steady" | "sharp") | null;
}
export interface Settings {
  grade: ("easy" | "medium" | "hard") | "any";
  undo: "free" | "safe" | "none";
  time_limit: number | null;
  countdown: number;
  spectators: "live" | "fair" | "off";
  listed: boolean;
  locked: boolean;
}
export interface Ghost {
  race: string;
  player: string;
}
export interface Chat {
  type: "chat";
  id: string;
  player: string;
  name: string;
  text: string;
  at: number;
  spectator: boolean;
}
export interface Board {
  seq: number;
  tableau: string[][];
  waste: string[];
  stock: number;
  foundations: {
    [k: string]: number[];
  };
  undoable: number;
  held?: boolean;
}
export interface Roster {
  type: "roster";
  race: string;
  host: string;
  ends_at: number | null;
  time_called: boolean;
  starting: boolean;
  watchers: number;
  waiting: Waiting[];
  players: Player[];
}
export interface Left {
  type: "left";
  code: string;
  reason: "left" | "removed" | "expired" | "not_watchable" | "racing";
}
export interface Ack {
  type: "ack";
  race: string;
  seq: number;
  card?: string | null;
}
export interface Progress {
  type: "progress";
  race: string;
  player: string;
  seq: number;
  home: number;
  stock: number;
  status: "playing" | "won" | "lost" | "finished";
}
export interface BoardUpdate {
  type: "board";
  race: string;
  player: string;
  board: Board;
}
export interface Hint {
  type: "hint";
  race: string;
  seq: number;
  move: string | null;
}
export interface Review {
  type: "review";
  race: string;
  player: string;
  winnable_until: number | null;
  line: string[] | null;
  blunder: string | null;
  proved: boolean;
}
export interface Error {
  type: "error";
  code:
    | "bad_message"
    | "illegal_move"
    | "out_of_order"
    | "not_allowed"
    | "no_such_room"
    | "room_full"
    | "not_found"
    | "rate_limited"
    | "unavailable";
  message: string;
  re?: string | null;
  seq?: number | null;
  reason?: ("started" | "locked" | "removed" | "solo" | "daily" | "off" | "racing") | null;
}
export interface RaceRecord {
  race: string;
  variant: string;
  seed: string;
  commitment: string;
  deal: "finding" | "proved" | "random" | "known";
  grade: ("easy" | "medium" | "hard") | "any" | null;
  undo: "free" | "safe" | "none";
  daily: string | null;
  started_at: number;
  duration_ms: number;
  tableau: string[][];
  stock: string[];
  players: RunRecord[];
}
export interface RunRecord {
  player: string;
  name: string;
  bot: ("casual" | "steady" | "sharp") | null;
  status: "playing" | "won" | "lost" | "finished";
  place: number;
  home: number;
  time_ms: number;
  ended_ms: number;
  moves: string[];
  timeline: [number, string][];
}
