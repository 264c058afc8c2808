// Generated from docs/protocol.schema.json by `npm run generate`. Do not edit.

export type Protocol =
  | ClientMessage
  | ServerMessage
  | RaceRecord
  | Listings
  | Variants
  | PublicPlayer
  | RatingHistory
  | RaceRatings
  | Ladder
  | Failure
  | Account
  | AccountDetails
  | Ack
  | AddBot
  | AddPasskey
  | AskAccount
  | AskCsv
  | AskDeviceLink
  | AskExport
  | AskHint
  | AskPasskeyOptions
  | AskProfile
  | AskQr
  | AskRecoveryCode
  | AskReview
  | AskStatistics
  | Attempt
  | Board
  | BoardUpdate
  | CallTime
  | Cancel
  | CancelStart
  | Chance
  | Chat
  | Club
  | ClubName
  | ClubPart
  | ClubUpdate
  | Configure
  | ConfigureClub
  | Create
  | CreateLeague
  | CreateTournament
  | Credential
  | CrowdUpdate
  | Csv
  | Daily
  | DailyEntry
  | DayLeaderboard
  | Decide
  | DeleteLine
  | DeleteSeason
  | DeviceLink
  | Done
  | EnterClubRoom
  | Error
  | Exit
  | Exited
  | Export
  | ExportedRoom
  | Finish
  | FollowClub
  | FollowCrowd
  | FollowLeaderboard
  | FollowLeague
  | FollowRooms
  | FollowRound
  | FollowSeason
  | FollowTournament
  | Forget
  | Forgotten
  | Ghost
  | GhostChoice
  | GhostRecord
  | GhostResult
  | GradeFigures
  | GradeStep
  | Hello
  | Hint
  | HistogramBar
  | Identified
  | Identify
  | Join
  | JoinLeague
  | JoinTournament
  | LadderEntry
  | Leaderboard
  | LeaderboardEntry
  | LeaderboardUpdate
  | League
  | LeagueDetails
  | LeagueMember
  | LeagueSummary
  | LeagueUpdate
  | Leave
  | LeaveLeague
  | LeaveTournament
  | Left
  | LeftLeague
  | Listing
  | Mistake
  | Offer
  | OfferedGhost
  | Part
  | PasskeyOptions
  | PastResult
  | Patron
  | Pause
  | Peek
  | Ping
  | Play
  | Player
  | Pong
  | PracticeChoice
  | PracticeOrigin
  | Profile
  | Progress
  | Promote
  | Qr
  | Queue
  | Queued
  | RaceResult
  | Ranks
  | Rating
  | RatingChange
  | Ready
  | RecoveryCode
  | Rematch
  | Remove
  | RemoveEntrant
  | RemovePasskey
  | Rename
  | Renamed
  | Review
  | ReviewQueued
  | Rival
  | Room
  | RoomAccess
  | RoomsUpdate
  | Roster
  | RoundResult
  | RoundSummary
  | RoundUpdate
  | RunRecord
  | RunTournament
  | Say
  | Season
  | SeasonSaved
  | SeasonStanding
  | SeasonUpdate
  | Service
  | SetRole
  | SetSeason
  | SetWebhook
  | Settings
  | SignIn
  | SignOut
  | SignOutOthers
  | SignedIn
  | SignedOut
  | Standing
  | Start
  | Statistics
  | Streak
  | Swing
  | Sync
  | TakeBack
  | TestWebhook
  | Tournament
  | TournamentStanding
  | TournamentSummary
  | Unqueue
  | Unqueued
  | Variant
  | Waiting
  | Watch
  | WebhookStatus
  | Welcome;
export type ClientMessage =
  | Hello
  | Ping
  | Cancel
  | Rename
  | Forget
  | Identify
  | AskAccount
  | AskExport
  | AskDeviceLink
  | AskRecoveryCode
  | AskPasskeyOptions
  | AddPasskey
  | RemovePasskey
  | SignIn
  | SignOut
  | SignOutOthers
  | AskQr
  | AskProfile
  | AskStatistics
  | AskCsv
  | CreateLeague
  | JoinLeague
  | LeaveLeague
  | FollowLeaderboard
  | FollowLeague
  | FollowRooms
  | FollowCrowd
  | Queue
  | Unqueue
  | Create
  | Configure
  | Join
  | Watch
  | Peek
  | Daily
  | Sync
  | Ready
  | Start
  | CancelStart
  | Leave
  | Exit
  | AddBot
  | Remove
  | Promote
  | Say
  | DeleteLine
  | FollowClub
  | ConfigureClub
  | SetRole
  | Decide
  | EnterClubRoom
  | SetSeason
  | DeleteSeason
  | FollowSeason
  | SetWebhook
  | TestWebhook
  | CreateTournament
  | JoinTournament
  | LeaveTournament
  | RunTournament
  | RemoveEntrant
  | FollowTournament
  | FollowRound
  | Play
  | TakeBack
  | Finish
  | Pause
  | CallTime
  | Rematch
  | AskHint
  | AskReview;
export type ServerMessage =
  | Welcome
  | Done
  | Pong
  | Renamed
  | Forgotten
  | Identified
  | Account
  | Export
  | DeviceLink
  | RecoveryCode
  | PasskeyOptions
  | SignedIn
  | SignedOut
  | Qr
  | Profile
  | Statistics
  | Csv
  | League
  | LeftLeague
  | LeaderboardUpdate
  | LeagueUpdate
  | ClubUpdate
  | SeasonSaved
  | SeasonUpdate
  | Tournament
  | RoundUpdate
  | RoomsUpdate
  | CrowdUpdate
  | Queued
  | Unqueued
  | Offer
  | Service
  | Room
  | Roster
  | RoomAccess
  | Left
  | Exited
  | Chat
  | Ack
  | Progress
  | Ranks
  | BoardUpdate
  | Hint
  | Review
  | ReviewQueued
  | Error;

export interface Hello {
  type: "hello";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  protocol: 1;
  name?: string | null;
  token?: string | null;
  recovery?: string | null;
  /**
   * Marks the player as a program, for good.
   */
  bot?: boolean;
}
export interface Ping {
  type: "ping";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface Cancel {
  type: "cancel";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  request: string | number;
}
export interface Rename {
  type: "rename";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  name: string;
}
export interface Forget {
  type: "forget";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface Identify {
  type: "identify";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  token: string;
}
export interface AskAccount {
  type: "account";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AskExport {
  type: "export";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AskDeviceLink {
  type: "device_link";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AskRecoveryCode {
  type: "recovery_code";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AskPasskeyOptions {
  type: "passkey_options";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  to: "add" | "sign_in";
}
export interface AddPasskey {
  type: "add_passkey";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  credential: {
    [k: string]: unknown;
  };
}
export interface RemovePasskey {
  type: "remove_passkey";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  passkey: string;
}
export interface SignIn {
  type: "sign_in";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  link?: string | null;
  recovery?: string | null;
  passkey?: {
    [k: string]: unknown;
  } | null;
}
export interface SignOut {
  type: "sign_out";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  device: string;
}
export interface SignOutOthers {
  type: "sign_out_others";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AskQr {
  type: "qr";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  text: string;
}
export interface AskProfile {
  type: "profile";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  entries?: boolean;
}
export interface AskStatistics {
  type: "statistics";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  variant: string;
  rival?: string | null;
}
export interface AskCsv {
  type: "csv";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  variant: string;
  table: "races" | "rating" | "grades" | "rivals";
  offset?: number;
}
export interface CreateLeague {
  type: "create_league";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  name: string;
}
export interface JoinLeague {
  type: "join_league";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface LeaveLeague {
  type: "leave_league";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  player?: string | null;
}
export interface FollowLeaderboard {
  type: "follow_leaderboard";
  id: string | number;
  variant: string;
  period?: string | null;
  league?: string | null;
  offset?: number;
  limit?: number;
  player?: string | null;
}
export interface FollowLeague {
  type: "follow_league";
  id: string | number;
  code: string;
}
export interface FollowRooms {
  type: "follow_rooms";
  id: string | number;
}
export interface FollowCrowd {
  type: "follow_crowd";
  id: string | number;
}
export interface Queue {
  type: "queue";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  variant: string;
}
export interface Unqueue {
  type: "unqueue";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface Create {
  type: "create";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  grade?: ("easy" | "medium" | "contest" | "hard") | "any" | null;
  seed?: string | null;
  undo?: ("free" | "safe" | "none") | null;
  time_limit?: number | null;
  countdown?: number | null;
  spectators?: ("live" | "fair" | "off") | null;
  listed?: boolean | null;
  locked?: boolean | null;
  rated?: boolean | null;
  variant: string;
  solo?: boolean | null;
  ghost?: GhostChoice | null;
  practice?: PracticeChoice | null;
}
export interface GhostChoice {
  race: string;
  player: string;
}
/**
 * A position: the run's best attempt, or its board after `seq` actions, cut to `moves`, then `line`.
 */
export interface PracticeChoice {
  race: string;
  player: string;
  seq?: number | null;
  moves?: number | null;
  line?: string[];
}
export interface Configure {
  type: "configure";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  grade?: ("easy" | "medium" | "contest" | "hard") | "any" | null;
  seed?: string | null;
  undo?: ("free" | "safe" | "none") | null;
  time_limit?: number | null;
  countdown?: number | null;
  spectators?: ("live" | "fair" | "off") | null;
  listed?: boolean | null;
  locked?: boolean | null;
  rated?: boolean | null;
  variant?: string | null;
}
export interface Join {
  type: "join";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  next?: boolean;
}
export interface Watch {
  type: "watch";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface Peek {
  type: "peek";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface Daily {
  type: "daily";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  variant: string;
}
export interface Sync {
  type: "sync";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface Ready {
  type: "ready";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  ready?: boolean;
}
export interface Start {
  type: "start";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface CancelStart {
  type: "cancel_start";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface Leave {
  type: "leave";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code?: string | null;
  /**
   * When the player asked, by the server's clock.
   */
  at?: number | null;
}
export interface Exit {
  type: "exit";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
}
export interface AddBot {
  type: "add_bot";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  level: "casual" | "steady" | "sharp";
}
export interface Remove {
  type: "remove";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  player: string;
}
export interface Promote {
  type: "promote";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  player: string;
}
export interface Say {
  type: "chat";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  text: string;
  /**
   * The sender's own name for the line, so that it is said once.
   */
  line?: string | null;
}
export interface DeleteLine {
  type: "delete_line";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  line: string;
}
export interface FollowClub {
  type: "follow_club";
  id: string | number;
  code: string;
}
export interface ConfigureClub {
  type: "configure_club";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  name?: string | null;
  approval?: boolean | null;
}
export interface SetRole {
  type: "set_role";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  player: string;
  role: "owner" | "moderator" | "member";
}
export interface Decide {
  type: "admit" | "decline" | "ban" | "unban";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  player: string;
}
export interface EnterClubRoom {
  type: "club_room";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface SetSeason {
  type: "set_season";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  /**
   * The id of one to replace.
   */
  season?: string | null;
  name: string;
  first: string;
  last: string;
  zone?: string;
  counts?: ("races" | "tournaments" | "dailies")[];
}
export interface DeleteSeason {
  type: "delete_season";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  season: string;
}
export interface FollowSeason {
  type: "follow_season";
  id: string | number;
  code: string;
  season: string;
}
export interface SetWebhook {
  type: "set_webhook";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  url: string | null;
  format?: ("discord" | "slack" | "json") | null;
}
export interface TestWebhook {
  type: "test_webhook";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface CreateTournament {
  type: "create_tournament";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  grade?: ("easy" | "medium" | "contest" | "hard") | "any" | null;
  seed?: string | null;
  undo?: ("free" | "safe" | "none") | null;
  time_limit?: number | null;
  countdown?: number | null;
  spectators?: ("live" | "fair" | "off") | null;
  listed?: boolean | null;
  locked?: boolean | null;
  rated?: boolean | null;
  name: string;
  variant: string;
  rounds: number;
  final?: number | null;
  starts_at?: number | null;
  interval?: number;
  club?: string | null;
  weekly?: boolean;
  zone?: string;
}
export interface JoinTournament {
  type: "join_tournament" | "attend_tournament";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface LeaveTournament {
  type: "leave_tournament";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface RunTournament {
  type:
    | "start_tournament"
    | "pause_tournament"
    | "resume_tournament"
    | "call_round"
    | "cancel_tournament"
    | "stop_repeating";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
}
export interface RemoveEntrant {
  type: "remove_entrant";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  code: string;
  player: string;
}
export interface FollowTournament {
  type: "follow_tournament";
  id: string | number;
  code: string;
}
export interface FollowRound {
  type: "follow_round";
  id: string | number;
  code: string;
  round: number;
  limit?: number;
}
export interface Play {
  type: "move";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
  seq: number;
  /**
   * @minItems 1
   */
  moves: [string, ...string[]];
}
export interface TakeBack {
  type: "undo" | "restart";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
  seq: number;
}
export interface Finish {
  type: "finish";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
}
export interface Pause {
  type: "pause" | "resume";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
}
export interface CallTime {
  type: "call_time";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
}
export interface Rematch {
  type: "rematch";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
  same?: boolean;
}
export interface AskHint {
  type: "hint";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
}
export interface AskReview {
  type: "review";
  /**
   * Comes back as `reply_to` in the answer.
   */
  id?: string | number | null;
  race: string;
  player?: string | null;
}
export interface Welcome {
  type: "welcome";
  reply_to?: string | number | null;
  player: string;
  name: string;
  token: string;
  now: number;
  variants: Variant[];
  origin: string | null;
  token_was?: ("deleted" | "signed_out" | "unknown") | null;
  /**
   * Whether the player chose their name.
   */
  named: boolean;
  unknown_cookie?: string | null;
  program?: boolean;
}
export interface Variant {
  id: string;
  name: string;
  decks: number;
  piles: number;
  depth: number;
  moves_runs: boolean;
  time_limit: number;
  family?: "forty-thieves" | "freecell" | "klondike";
  draws: number;
}
/**
 * For a request that has an `id`, and no other answer.
 */
export interface Done {
  type: "done";
  reply_to?: string | number | null;
}
export interface Pong {
  type: "pong";
  reply_to?: string | number | null;
  now: number;
}
export interface Renamed {
  type: "renamed";
  reply_to?: string | number | null;
  name: string;
}
export interface Forgotten {
  type: "forgotten";
  reply_to?: string | number | null;
}
export interface Identified {
  type: "identified";
  reply_to?: string | number | null;
  player: string;
  name: string;
}
export interface Account {
  /**
   * The id of the device that asked.
   */
  device: string;
  devices: Credential[];
  passkeys: Credential[];
  recovery_code_at: number | null;
  type: "account";
  reply_to?: string | number | null;
}
/**
 * A device, or a passkey with the device that made it. Whatever is not known is null.
 */
export interface Credential {
  id: string;
  browser: string | null;
  system: string | null;
  added_at: number | null;
  seen_at: number | null;
}
export interface Export {
  type: "export";
  reply_to?: string | number | null;
  player: string;
  name: string;
  program: boolean;
  account: AccountDetails;
  profile: Profile;
  rooms: ExportedRoom[];
}
export interface AccountDetails {
  /**
   * The id of the device that asked.
   */
  device: string;
  devices: Credential[];
  passkeys: Credential[];
  recovery_code_at: number | null;
}
export interface Profile {
  type: "profile";
  reply_to?: string | number | null;
  today: string;
  attempts: Attempt[];
  streak: Streak;
  played: string[];
  won: string[];
  best: RaceResult[];
  recent: RaceResult[];
  leagues: LeagueSummary[];
  tournaments: TournamentSummary[];
  ratings: {
    [k: string]: Rating;
  };
  secured: boolean;
  entries?: DailyEntry[] | null;
}
export interface Attempt {
  date: string;
  variant: string;
  code: string;
  result: RaceResult | null;
}
/**
 * One player's part in one race. It is stored as it is sent.
 */
export interface RaceResult {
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
  paused?: boolean;
  program?: boolean;
}
/**
 * Days in a row on which a player played a daily.
 */
export interface Streak {
  current: number;
  best: number;
}
export interface LeagueSummary {
  code: string;
  name: string;
  size: number;
}
export interface TournamentSummary {
  code: string;
  name: string;
  variant: string;
  phase: "open" | "running" | "finished";
  ending: ("played" | "cancelled" | "too_few") | null;
  /**
   * When it did start, or else when it is to.
   */
  starts_at: number | null;
  entrants: number;
  weekly: boolean;
}
export interface Rating {
  rating: number;
  races: number;
  provisional: boolean;
}
/**
 * A daily result that went on a leaderboard.
 */
export interface DailyEntry {
  date: string;
  variant: string;
  removed: boolean;
}
export interface ExportedRoom {
  code: string;
  chat: Chat[];
}
export interface Chat {
  type: "chat";
  reply_to?: string | number | null;
  id: string;
  player: string;
  name: string;
  text: string;
  at: number;
  spectator: boolean;
  program?: boolean;
}
export interface DeviceLink {
  type: "device_link";
  reply_to?: string | number | null;
  link: string;
  seconds: number;
}
export interface RecoveryCode {
  type: "recovery_code";
  reply_to?: string | number | null;
  code: string;
}
export interface PasskeyOptions {
  type: "passkey_options";
  reply_to?: string | number | null;
  options: {
    [k: string]: unknown;
  };
}
export interface SignedIn {
  type: "signed_in";
  reply_to?: string | number | null;
  player: string;
  name: string;
  token: string | null;
}
export interface SignedOut {
  type: "signed_out";
  reply_to?: string | number | null;
}
export interface Qr {
  type: "qr";
  reply_to?: string | number | null;
  svg: string;
}
export interface Statistics {
  type: "statistics";
  reply_to?: string | number | null;
  variant: string;
  grades: GradeFigures[];
  rivals: Rival[];
  total_rivals: number;
}
export interface GradeFigures {
  grade: ("easy" | "medium" | "contest" | "hard") | ("any" | "known" | "unknown");
  played: number;
  won: number;
  /**
   * Of the wins.
   */
  median_ms: number | null;
}
export interface Rival {
  player: string;
  name: string;
  /**
   * The races in which the asker was placed ahead of this player.
   */
  wins: number;
  losses: number;
  draws: number;
  last_met: number;
}
export interface Csv {
  type: "csv";
  reply_to?: string | number | null;
  text: string;
  /**
   * The `offset` of the text that follows, if any does.
   */
  next: number | null;
}
export interface League {
  code: string;
  name: string;
  owner: string;
  members: LeagueMember[];
  type: "league";
  reply_to?: string | number | null;
  applied?: boolean;
}
export interface LeagueMember {
  player: string;
  name: string;
  role?: "owner" | "moderator" | "member";
  program?: boolean;
}
export interface LeftLeague {
  type: "left_league";
  reply_to?: string | number | null;
  code: string;
  player: string;
}
export interface LeaderboardUpdate {
  type: "leaderboard";
  reply_to?: string | number | null;
  follows: string | number;
  leaderboard: DayLeaderboard | Leaderboard;
}
export interface DayLeaderboard {
  variant: string;
  date: string;
  closes_at: number;
  total: number;
  offset: number;
  entries: LeaderboardEntry[];
  standing: Standing | null;
  grade: "easy" | "medium" | "contest" | "hard";
  public_at: number;
  commitment: string | null;
  seed: string | null;
  histogram: HistogramBar[];
  removed: boolean;
}
export interface LeaderboardEntry {
  place: number;
  player: string;
  name: string;
  home: number;
  time_ms: number;
  days: number;
  race: string | null;
}
export interface Standing {
  place: number;
  percentile: number;
  neighbours: LeaderboardEntry[];
}
export interface HistogramBar {
  /**
   * @minItems 2
   * @maxItems 2
   */
  home: [number, number];
  time_ms: [number, number] | null;
  count: number;
}
export interface Leaderboard {
  variant: string;
  date: string;
  closes_at: number;
  total: number;
  offset: number;
  entries: LeaderboardEntry[];
  standing: Standing | null;
}
export interface LeagueUpdate {
  type: "league_update";
  reply_to?: string | number | null;
  follows: string | number;
  league: LeagueDetails;
  removed: boolean;
}
export interface LeagueDetails {
  code: string;
  name: string;
  owner: string;
  members: LeagueMember[];
}
export interface ClubUpdate {
  type: "club";
  reply_to?: string | number | null;
  follows: string | number;
  club: Club;
  you: ClubPart;
}
export interface Club {
  code: string;
  name: string;
  owner: string;
  members: LeagueMember[];
  approval: boolean;
  seasons: Season[];
  tournaments: TournamentSummary[];
}
/**
 * It is stored as it is sent.
 */
export interface Season {
  id: string;
  name: string;
  first: string;
  last: string;
  zone: string;
  counts: ("races" | "tournaments" | "dailies")[];
}
/**
 * What one player has to do with a club. The lists are for moderators, and the webhook for owners.
 */
export interface ClubPart {
  role: ("owner" | "moderator" | "member") | null;
  applied: boolean;
  removed: boolean;
  applicants: LeagueMember[];
  banned: LeagueMember[];
  webhook: WebhookStatus | null;
}
export interface WebhookStatus {
  origin: string;
  format: "discord" | "slack" | "json";
  sent_at: number | null;
  /**
   * Of the latest try: an HTTP status, `unreachable` or `not_allowed`.
   */
  failure: string | null;
}
export interface SeasonSaved {
  id: string;
  name: string;
  first: string;
  last: string;
  zone: string;
  counts: ("races" | "tournaments" | "dailies")[];
  type: "season";
  reply_to?: string | number | null;
}
export interface SeasonUpdate {
  season: Season;
  standings: SeasonStanding[];
  type: "season_table";
  reply_to?: string | number | null;
  follows: string | number;
}
export interface SeasonStanding {
  place: number;
  player: string;
  name: string;
  points: number;
  races: number;
  tournaments: number;
  dailies: number;
  played: number;
}
export interface Tournament {
  code: string;
  name: string;
  variant: string;
  phase: "open" | "running" | "finished";
  ending: ("played" | "cancelled" | "too_few") | null;
  /**
   * When it did start, or else when it is to.
   */
  starts_at: number | null;
  entrants: number;
  weekly: boolean;
  organiser: LeagueMember;
  club: ClubName | null;
  settings: Settings;
  planned_rounds: number;
  final: number | null;
  interval: number;
  paused: boolean;
  next_round_at: number | null;
  standings: TournamentStanding[];
  rounds: RoundSummary[];
  type: "tournament";
  reply_to?: string | number | null;
  follows?: string | number | null;
  you: Part;
}
export interface ClubName {
  code: string;
  name: string;
}
export interface Settings {
  grade: ("easy" | "medium" | "contest" | "hard") | "any";
  seed: string | null;
  undo: "free" | "safe" | "none";
  time_limit: number | null;
  countdown: number;
  spectators: "live" | "fair" | "off";
  listed: boolean;
  locked: boolean;
  rated: boolean;
}
export interface TournamentStanding {
  place: number;
  player: string;
  name: string;
  points: number;
  home: number;
  time_ms: number;
  /**
   * Their points in each round that is over, if they were in it.
   */
  rounds: (number | null)[];
  final_place: number | null;
  withdrawn: boolean;
  program?: boolean;
}
export interface RoundSummary {
  number: number;
  final: boolean;
  over: boolean;
  starts_at: number;
  time_called: boolean;
  races: string[];
}
/**
 * What one player has to do with a tournament.
 */
export interface Part {
  status: ("in" | "withdrawn" | "removed") | null;
  organises: boolean;
  /**
   * The code of their room in the round that is being played.
   */
  room: string | null;
}
export interface RoundUpdate {
  number: number;
  final: boolean;
  over: boolean;
  starts_at: number;
  time_called: boolean;
  races: string[];
  racers: number;
  results: RoundResult[];
  /**
   * While it is being played. The first is the leaders' room.
   */
  watch_codes: string[];
  type: "round";
  reply_to?: string | number | null;
  follows: string | number;
  own: RoundResult | null;
}
export interface RoundResult {
  place: number;
  player: string;
  name: string;
  points: number;
  /**
   * With the points of the rounds before.
   */
  total: number;
  home: number;
  time_ms: number;
  status: "playing" | "won" | "finished" | "idle" | "removed";
  race: string;
}
export interface RoomsUpdate {
  rooms: Listing[];
  type: "rooms";
  reply_to?: string | number | null;
  follows: string | number;
}
export interface Listing {
  code: string | null;
  watch_code: string | null;
  variant: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  host: string;
  players: number;
  watchers: number;
  host_is_program?: boolean;
  rated?: boolean;
}
export interface CrowdUpdate {
  playing: number;
  /**
   * For a match, by game.
   */
  waiting: {
    [k: string]: number;
  };
  type: "crowd";
  reply_to?: string | number | null;
  follows: string | number;
}
export interface Queued {
  type: "queued";
  reply_to?: string | number | null;
  variant: string;
  queued_at: number;
  rating: Rating;
}
export interface Unqueued {
  type: "unqueued";
  reply_to?: string | number | null;
  reason?: ("elsewhere" | "entered") | null;
}
/**
 * Unrated races that are to be had at once.
 */
export interface Offer {
  type: "offer";
  reply_to?: string | number | null;
  variant: string;
  ghost: OfferedGhost | null;
  bot: "casual" | "steady" | "sharp";
}
export interface OfferedGhost {
  race: string;
  player: string;
  name: string;
  rating: number;
}
export interface Service {
  type: "service";
  reply_to?: string | number | null;
  available: boolean;
}
export interface Room {
  type: "room";
  reply_to?: string | number | null;
  race: string;
  host: string;
  former_host: string | null;
  ends_at: number | null;
  time_called: boolean;
  starting: boolean;
  watchers: number;
  waiting: Waiting[];
  players: Player[];
  code: string;
  watch_code: string;
  kind: "friends" | "solo" | "ghost" | "daily" | "match" | "round";
  patron: Patron | null;
  round: number;
  rounds?: number | null;
  variant: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  now: number;
  starts_at: number | null;
  paused_at: number | null;
  paused_ms: number;
  commitment: string | null;
  seed: string | null;
  deal: "finding" | "proved" | "random" | "known";
  settings: Settings;
  solo: boolean;
  daily: string | null;
  left_off?: string | null;
  ghost: Ghost | null;
  ghost_result: GhostResult | null;
  practice: PracticeOrigin | null;
  results: PastResult[];
  step: GradeStep | null;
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
  connected: boolean;
  program?: boolean;
}
export interface Player {
  player: string;
  name: string;
  status: ("waiting" | "ready") | ("playing" | "won" | "lost" | "finished");
  seq: number;
  home: number;
  best: number;
  stock: number;
  rank?: number | null;
  place?: number | null;
  time_ms?: number | null;
  moves: number;
  wins: number;
  connected: boolean;
  left?: boolean;
  removed?: boolean;
  winner?: boolean;
  bot: ("casual" | "steady" | "sharp") | null;
  program?: boolean;
}
/**
 * The club or the tournament that a room belongs to.
 */
export interface Patron {
  kind: "club" | "tournament";
  code: string;
}
/**
 * A run in a finished race, which a solo player races against.
 */
export interface Ghost {
  race: string;
  player: string;
}
export interface GhostResult {
  home: number;
  time_ms: number;
  place: number | null;
}
/**
 * The run that a practice game takes its position from, and how many moves from the deal that is.
 */
export interface PracticeOrigin {
  race: string;
  player: string;
  moves: number;
}
export interface PastResult {
  race: string;
  round: number;
  variant: string;
  winners: string[];
  programs?: string[];
}
/**
 * The grade that a room is offered for its next race.
 */
export interface GradeStep {
  direction: "up" | "down";
  grade: "easy" | "medium" | "contest" | "hard";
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
  cells?: (string | null)[] | null;
  face_down?: number[] | null;
  stock_cards?: string[] | null;
  held?: boolean;
}
export interface Roster {
  type: "roster";
  reply_to?: string | number | null;
  race: string;
  host: string;
  former_host: string | null;
  ends_at: number | null;
  time_called: boolean;
  starting: boolean;
  watchers: number;
  waiting: Waiting[];
  players: Player[];
}
export interface RoomAccess {
  type: "room_access";
  reply_to?: string | number | null;
  code: string | null;
  seated: boolean;
  connected_at: number | null;
  may_sit: boolean;
  may_wait: boolean;
  may_watch: boolean;
  may_moderate: boolean;
}
export interface Left {
  type: "left";
  reply_to?: string | number | null;
  code: string;
  reason: "left" | "removed" | "expired" | "not_watchable" | "racing" | "called_off";
}
export interface Exited {
  type: "exited";
  reply_to?: string | number | null;
}
export interface Ack {
  type: "ack";
  reply_to?: string | number | null;
  race: string;
  seq: number;
  card?: string | null;
  cards?: string[] | null;
}
export interface Progress {
  type: "progress";
  reply_to?: string | number | null;
  race: string;
  player: string;
  seq: number;
  home: number;
  best: number;
  stock: number;
  status: "playing" | "won" | "lost" | "finished";
}
export interface Ranks {
  type: "ranks";
  reply_to?: string | number | null;
  race: string;
  ranks: {
    [k: string]: number;
  };
}
export interface BoardUpdate {
  type: "board";
  reply_to?: string | number | null;
  race: string;
  player: string;
  board: Board;
}
export interface Hint {
  type: "hint";
  reply_to?: string | number | null;
  race: string;
  seq: number;
  move: string | null;
}
export interface Review {
  type: "review";
  reply_to?: string | number | null;
  race: string;
  player: string;
  moves: string[];
  winnable_until: number | null;
  line: string[] | null;
  blunder: string | null;
  proved: boolean;
  chances: Chance[];
  mistakes: Mistake[];
  luck: Swing[];
}
/**
 * The chance of winning after so many moves, from 0 to 1, as estimated without seeing the stock.
 */
export interface Chance {
  moves: number;
  chance: number;
}
export interface Mistake {
  moves: number;
  before: number;
  after: number;
  /**
   * The moves from index `moves` up to this one caused it, with the draw that ends them.
   */
  until: number;
  /**
   * What to play in their place.
   */
  better: string[];
  /**
   * With the real stock, the game could be won before and is lost after.
   */
  proved: boolean;
}
/**
 * A change in the chance of winning, which began after `moves` moves.
 */
export interface Swing {
  moves: number;
  before: number;
  after: number;
}
export interface ReviewQueued {
  type: "review_queued";
  reply_to?: string | number | null;
  race: string;
  player: string;
  ahead: number;
}
export interface Error {
  code:
    | "bad_message"
    | "illegal_move"
    | "out_of_order"
    | "not_allowed"
    | "no_such_room"
    | "room_full"
    | "not_found"
    | "rate_limited"
    | "unavailable"
    | "cancelled";
  message: string;
  key: string;
  params: {
    [k: string]: string | number;
  };
  type: "error";
  reply_to?: string | number | null;
  re?: string | null;
  seq?: number | null;
  reason?:
    ("started" | "locked" | "removed" | "solo" | "reserved" | "members" | "daily" | "off" | "racing") | null;
}
export interface RaceRecord {
  race: string;
  variant: string;
  seed: string;
  commitment: string;
  deal: "finding" | "proved" | "random" | "known";
  grade: ("easy" | "medium" | "contest" | "hard") | "any" | null;
  undo: "free" | "safe" | "none";
  daily: string | null;
  started_at: number;
  duration_ms: number;
  /**
   * How long a solo game was paused. No other time includes it.
   */
  paused_ms: number;
  tableau: string[][];
  stock: string[];
  players: RunRecord[];
  ghost?: GhostRecord | null;
  practice?: PracticeOrigin | null;
  rated?: boolean;
  /**
   * The id under which a tournament's round is rated.
   */
  rated_as?: string | null;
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
  removed?: boolean;
  cut_short?: boolean;
  /**
   * Null in a record from before winners were stored.
   */
  winner?: boolean | null;
  program?: boolean;
}
export interface GhostRecord {
  race: string;
  player: string;
  home: number;
  time_ms: number;
}
export interface Listings {
  rooms: Listing[];
}
export interface Variants {
  variants: Variant[];
}
export interface PublicPlayer {
  player: string;
  name: string;
  ratings: {
    [k: string]: Rating;
  };
  program?: boolean;
}
export interface RatingHistory {
  player: string;
  variant: string;
  changes: RatingChange[];
}
/**
 * What one race did to one player, who had the rating `before`. It is stored as it is sent.
 */
export interface RatingChange {
  rating: number;
  races: number;
  provisional: boolean;
  race: string;
  at: number;
  place: number;
  racers: number;
  before: number;
}
export interface RaceRatings {
  race: string;
  changes: {
    [k: string]: RatingChange;
  };
}
export interface Ladder {
  variant: string;
  total: number;
  offset: number;
  entries: LadderEntry[];
  standing: LadderEntry | null;
}
export interface LadderEntry {
  rating: number;
  races: number;
  provisional: boolean;
  /**
   * Null while the rating is provisional.
   */
  place: number | null;
  player: string;
  name: string;
}
/**
 * Why a request was refused. `message` is English. `key` and `params` are for translating it.
 */
export interface Failure {
  code:
    | "bad_message"
    | "illegal_move"
    | "out_of_order"
    | "not_allowed"
    | "no_such_room"
    | "room_full"
    | "not_found"
    | "rate_limited"
    | "unavailable"
    | "cancelled";
  message: string;
  key: string;
  params: {
    [k: string]: string | number;
  };
}
