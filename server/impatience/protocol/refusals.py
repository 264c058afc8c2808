"""The catalogue of everything that the server can refuse, and the exception that carries one."""

from enum import Enum, unique
from typing import Literal

from impatience.engine.errors import Illegal

ErrorCode = Literal[
    "bad_message",
    "illegal_move",
    "out_of_order",
    "not_allowed",
    "no_such_room",
    "room_full",
    "not_found",
    "rate_limited",
    "unavailable",
    "cancelled",
]
Obstacle = Literal["started", "locked", "removed", "solo", "reserved", "members", "daily", "off", "racing"]
"""Why someone may not join or watch."""


@unique
class Refusal(Enum):
    """Each member is an error's `code`, its English `message`, and sometimes its `reason`.

    The member's name, in lower case, is the error's `key`. Programs and translations depend on keys, so a
    released member keeps its name. After a change here, run scripts/generate.
    """

    def __init__(self, code: ErrorCode, text: str, reason: Obstacle | None = None) -> None:
        self.code, self.text, self.reason = code, text, reason

    # Reading a request
    BINARY_FRAME = "bad_message", "Send JSON in text frames, not binary ones."
    NESTED_TOO_DEEP = "bad_message", "The message is nested more than {most} deep."
    NOT_JSON = "bad_message", "The message is not valid JSON."
    NO_TYPE = "bad_message", 'A message is a JSON object with a "type".'
    UNKNOWN_TYPE = "bad_message", "There is no message of type {type}."
    MISSING_FIELD = "bad_message", '"{type}" needs "{field}".'
    WRONG_FIELD = "bad_message", '"{field}" is wrong in "{type}". {cause}.'
    NAME_BLANK = "bad_message", "A name cannot be blank."
    CHAT_BLANK = "bad_message", "A line of chat cannot be blank."
    NOT_A_MOVE = (
        "bad_message",
        "{move} is not a move. Moves look like draw, w>f, w>t3, t3>f, t3>t7 or t3>t7x4.",
    )
    ACTION_TOO_LONG = "bad_message", "An action may have at most {most} moves."
    DRAW_NOT_ALONE = "bad_message", "A draw must be alone in its action."
    HELLO_FIRST = "bad_message", 'Send "hello" first.'
    HELLO_TWICE = "not_allowed", "You have already said hello."
    ID_IN_USE = "bad_message", "A request with that id is still being answered."
    STILL_WORKING = "rate_limited", 'Your last "{type}" is still being worked on.'
    TOO_MANY_FOLLOWS = "rate_limited", "A connection can follow at most {most} things at once."
    CANCELLED = "cancelled", "The request was called off."

    # HTTP
    NO_SUCH_ROUTE = "not_found", "There is no such route."
    NO_SUCH_FILE = "not_found", "There is no such file."
    WRONG_NUMBER = "bad_message", "?{name}= takes a whole number from 0 to {most}."
    FOREIGN_ORIGIN = "not_allowed", "Pages from that site may not connect."
    NO_TOKEN_HEADER = "bad_message", "Give a token in the Impatience-Token header."
    QR_TEXT = "bad_message", 'Give a "text" of up to {most} bytes.'

    # Limits and failures
    SENDING_TOO_FAST = "rate_limited", "You are sending too fast. Wait a moment."
    TOO_MANY_REQUESTS = "rate_limited", "Too many requests. Try again shortly."
    TOO_MANY_CONNECTIONS = "rate_limited", "There are too many connections from your address."
    TOO_MANY_PLAYERS = (
        "rate_limited",
        "Too many new players have come from your address. Try again in a few minutes.",
    )
    TOO_MANY_ROOMS = (
        "rate_limited",
        "Too many rooms have been opened from your address. Try again in a few minutes.",
    )
    TOO_MANY_LEAGUES = (
        "rate_limited",
        "Too many leagues have been made from your address. Try again in a few minutes.",
    )
    TOO_MANY_TOURNAMENTS = (
        "rate_limited",
        "Too many tournaments have been made from your address. Try again in a few minutes.",
    )
    TOO_MANY_WRONG_CODES = (
        "rate_limited",
        "Too many wrong codes have come from your address. Try again in a few minutes.",
    )
    TOO_MANY_WRONG_RECOVERY_CODES = (
        "rate_limited",
        "Too many wrong recovery codes have come from your address. Try again in an hour.",
    )
    TOO_MANY_EXPORTS = (
        "rate_limited",
        "You have just exported your data several times. Try again in a few minutes.",
    )
    CHATTING_TOO_FAST = "rate_limited", "You are chatting too fast."
    SPECTATOR_CHAT_BUSY = "rate_limited", "The spectators' chat is busy. Try again in a moment."
    SERVER_FULL = "unavailable", "The server is full. Try again shortly."
    STORAGE_DOWN = "unavailable", "The server cannot reach its storage just now. Try again in a moment."
    SERVER_FAULT = "unavailable", "Something went wrong on the server. Try again in a moment."
    ROOM_TOO_NEW = (
        "unavailable",
        "This room needs a newer version of the server. Try again once it is upgraded.",
    )

    # Players
    PLAYER_DELETED = "not_allowed", "Your data has been deleted."
    UNKNOWN_TOKEN = "not_found", "That token is nobody's. Its player may have been deleted."
    NO_SUCH_PLAYER = "not_found", "There is no such player. They may have deleted their data."
    NAME_LOCKED = "not_allowed", "The operator removed your name. You cannot change it for now."
    SIGNED_OUT = "not_allowed", "This device has been signed out."
    NO_WAY_BACK = "not_allowed", "Make a recovery code or a passkey before you sign this device out."
    ONE_WAY_IN = "bad_message", 'Sign in with exactly one of "link", "recovery" and "passkey".'
    UNKNOWN_RECOVERY_CODE = (
        "not_found",
        "That recovery code is nobody's. Check it, and that it is your latest.",
    )
    UNKNOWN_PASSKEY = (
        "not_found",
        "That passkey is nobody's. It may have been removed, or its player deleted.",
    )
    PASSKEY_INVALID = "not_allowed", "That passkey's answer could not be verified."
    NO_CHALLENGE = "not_allowed", "That request for a passkey has run out. Try again."
    PASSKEY_NEEDS_PAGE = "not_allowed", "Passkeys work only on this site's own pages."
    TOO_MANY_PASSKEYS = "not_allowed", "You can have at most {most} passkeys. Remove one first."

    # Entering a room
    NO_SUCH_ROOM = "no_such_room", "There is no room with that code. It may have expired."
    ROOM_EXPIRED = "no_such_room", "This room has expired."
    ROOM_FULL = "room_full", "This room is full: it seats {seats}."
    ROOM_IS_SOLO = "not_allowed", "This is someone's solo game.", "solo"
    ROOM_LOCKED = "not_allowed", "The host has locked this room's seats.", "locked"
    SEATS_ARE_RESERVED = "not_allowed", "This room's seats are for the players it was opened for.", "reserved"
    REMOVED_FROM_ROOM = "not_allowed", "The host removed you from this room.", "removed"
    RACE_HAS_BEGUN = "not_allowed", "This race has already begun.", "started"
    DAILY_NOT_WATCHABLE = "not_allowed", "A daily attempt cannot be watched.", "daily"
    SPECTATORS_OFF = "not_allowed", "This room does not allow spectators.", "off"
    WATCHING_OWN_RACE = (
        "not_allowed",
        "You cannot watch a race that you are in until your run has ended.",
        "racing",
    )
    CONNECTION_CLOSED = "not_allowed", "This connection has closed."

    # In a room
    NOT_IN_A_ROOM = "not_allowed", "You are not in a room."
    NO_SEAT = "not_allowed", "You have no seat in this room."
    ONLY_WATCHING = "not_allowed", "Spectators can only watch."
    NOT_IN_LOBBY = "not_allowed", "The room is not in its lobby."
    NO_HOST = "not_allowed", "This room has no host. It starts by itself, and its settings are fixed."
    ONE_RACE_ONLY = "not_allowed", "This room holds one race, and has no rematch."
    HOST_STARTS = "not_allowed", "Only the host can start the race."
    HOST_CANCELS = "not_allowed", "Only the host can call the start off."
    HOST_CONFIGURES = "not_allowed", "Only the host can change the settings."
    HOST_ADDS_BOTS = "not_allowed", "Only the host can add a bot."
    HOST_REMOVES = "not_allowed", "Only the host can remove a player."
    HOST_DELETES_LINES = "not_allowed", "Only the host or a moderator can delete someone else's line."
    HOST_PROMOTES = "not_allowed", "Only the host can pass on the host's role."
    HOST_CALLS_TIME = "not_allowed", "Only the host can call time."
    HOST_REPEATS_DEAL = "not_allowed", "Only the host can choose the same deal again."
    REMATCH_FIRST = "not_allowed", "This race is over. Ask for a rematch first."
    SETTINGS_ARE_FIXED = "not_allowed", "The race's settings can only change in the lobby."
    SOLO_NOT_LISTED = "not_allowed", "A solo game cannot be listed."
    SOLO_HAS_ONE_SEAT = "not_allowed", "A solo game seats nobody else."
    BOTS_JOIN_IN_LOBBY = "not_allowed", "Bots can only join in the lobby."
    REMOVING_YOURSELF = "not_allowed", "To go yourself, leave the room."
    HOST_MUST_BE_SEATED = "not_allowed", "Only a person seated here can be the host."
    RACE_NOT_RUNNING = "not_allowed", "That race is not running."
    FINISH_BEFORE_CALLING_TIME = "not_allowed", "You can call time once your own run has ended."
    ANOTHER_ROOMS_RACE = "not_allowed", "That race is not this room's."
    RACE_NOT_OVER = "not_allowed", "The race is not over yet."

    # Rated rooms
    RATED_NEEDS_SECRET_DEAL = "not_allowed", "A rated race needs a fresh secret deal, not a known one."
    RATED_UNDO_IS_NOT_FREE = (
        "not_allowed",
        "A rated race cannot have free undo, which lets a player look through the stock.",
    )
    RATED_VIEW_IS_NOT_LIVE = (
        "not_allowed",
        "A rated race cannot be watched live, which shows the stock. Choose the fair view, or no spectators.",
    )
    RATED_NEEDS_TIME_LIMIT = "not_allowed", "A rated race needs a time limit of at most a day."
    RATED_NEEDS_RIVALS = "not_allowed", "A rated race needs two or more people."
    RATED_HAS_NO_BOTS = "not_allowed", "A rated race cannot have a bot in it."
    PROGRAMS_ARE_NOT_MATCHED = "not_allowed", "Matches are rated, so a program cannot queue for one."
    RATED_RACER_STAYS = "not_allowed", "A racer can be removed only once the rated race is over."
    RATED_TIME_IS_FOR_WINNERS = (
        "not_allowed",
        "In a rated race you can call time only if you have won, or the others have been away for a minute.",
    )

    # Actions
    NOT_CURRENT_RACE = "not_allowed", "That is not this room's current race."
    RACE_NOT_STARTED = "not_allowed", "The race has not started yet."
    NOT_IN_RACE = "not_allowed", "You are not in this race."
    RUN_HAS_ENDED = "not_allowed", "Your run has ended."
    TIME_IS_UP = "not_allowed", "Time is up."
    GAME_IS_PAUSED = "not_allowed", "The game is paused. Resume it first."
    PAUSE_IS_FOR_SOLO = "not_allowed", "Only solo play can be paused: not a race, the daily or a ghost."
    SEQ_TAKEN = "out_of_order", "Action {seq} is already stored, and was a different one."
    SEQ_SKIPPED = "out_of_order", "Expected action {expected}, not {seq}."
    TOO_MANY_ACTIONS = "rate_limited", "A run may have at most {most} actions."
    TOO_MANY_MOVES = "rate_limited", "A run may have at most {most} moves."
    UNDO_IS_OFF = "not_allowed", "Undo is switched off in this room."
    DRAW_IS_FINAL = "not_allowed", "A draw cannot be undone in this room."
    SHOWING_IS_FINAL = "not_allowed", "A move that showed a card cannot be undone in this room."
    NOTHING_TO_UNDO = "not_allowed", "There is nothing to undo."
    RESTART_IS_OFF = "not_allowed", "This room does not allow a restart."

    # Records, reviews and hints
    NO_SUCH_RACE = "not_found", "There is no such race. Its record may have expired."
    NO_SUCH_RUN = "not_found", "That player was not in this race."
    RACE_STILL_SECRET = "not_allowed", "This race is not over, so its deal is still secret."
    DAILY_STILL_SECRET = "not_allowed", "This daily deal stays secret until its day has closed."
    NO_SUCH_POSITION = "not_found", 'That run has no such position: "{field}" can be at most {most}.'
    POSITION_IS_OVER = "not_allowed", "The game is over in that position."
    POSITION_TOO_DEEP = "not_allowed", "Practice can begin at most {most} moves from the deal."
    PRACTICE_HAS_NO_GHOST = "not_allowed", "Practice from a position has no ghost."
    REVIEWS_BUSY = "rate_limited", "Too many reviews are waiting. Try again in a minute."
    HINTS_BUSY = "rate_limited", "Too many hints are waiting. Try again in a moment."
    HINTS_ARE_FOR_SOLO = "not_allowed", "Hints are for solo play only."
    NO_GAME_IN_PLAY = "not_allowed", "There is no game in play."

    # The daily challenge, and leagues
    DAILY_IS_FIXED = "not_allowed", "The daily challenge is the same for everyone."
    ONE_ATTEMPT = "not_allowed", "There is one attempt at each daily deal."
    ATTEMPT_EXPIRED = "not_allowed", "You have played today's deal, and its room has closed."
    DAILY_CALLED_OFF = "not_allowed", "You went into another room, so the daily did not start."
    NO_SUCH_GAME = "not_found", "There is no game called {name}. Choose from {games}."
    WRONG_PERIOD = "bad_message", "Write a day as 2027-01-31, or a month as 2027-01."
    DAY_NOT_BEGUN = "not_found", "That day has not begun."
    MONTH_NOT_BEGUN = "not_found", "That month has not begun."
    NO_SUCH_LEAGUE = "not_found", "There is no league with that code."
    LEAGUE_FULL = "not_allowed", "This league is full: it takes {most} players."
    REMOVED_FROM_LEAGUE = "not_allowed", "The league's owner removed you from it.", "removed"
    OWNER_REMOVES = "not_allowed", "Only the league's owner can remove a member."
    IN_TOO_MANY_LEAGUES = "not_allowed", "You can be in at most {most} leagues. Leave one first."

    # Clubs
    FOR_OWNERS = "not_allowed", "Only an owner of the club can do that."
    FOR_MODERATORS = "not_allowed", "Only an owner or a moderator of the club can do that."
    FOR_MEMBERS = "not_allowed", "That is for the club's members. Join the club first.", "members"
    AWAITING_APPROVAL = (
        "not_allowed",
        "You have asked to join the club, and a moderator has yet to agree.",
        "members",
    )
    NOT_A_MEMBER = "not_found", "That player is not in this club."
    NOT_AN_APPLICANT = "not_found", "That player has not asked to join."
    OUTRANKED = "not_allowed", "You can remove only someone whose role is below your own."
    LAST_OWNER = "not_allowed", "A club needs an owner. Make someone else one first."
    CLUB_ROOM_IS_FOR_MEMBERS = "not_allowed", "A club's room is open to all its members, and to nobody else."
    NO_SUCH_SEASON = "not_found", "This club has no such season."
    SEASON_ENDS_FIRST = "bad_message", "A season cannot end before it begins."
    TOO_MANY_SEASONS = "not_allowed", "A club can have at most {most} seasons. Delete one first."
    WEBHOOK_NOT_ALLOWED = "not_allowed", "This server sends webhooks only to: {origins}."
    WEBHOOKS_ARE_OFF = "not_allowed", "This server sends no webhooks."
    NO_WEBHOOK = "not_found", "This club has no webhook."

    # Tournaments
    NO_SUCH_TOURNAMENT = "not_found", "There is no tournament with that code."
    NO_SUCH_ROUND = "not_found", "That round has not begun."
    NO_START_TIME = "not_found", "This tournament has no start time."
    WRONG_START_TIME = "bad_message", "The start must be in the coming year, as Unix milliseconds."
    WEEKLY_NEEDS_CLUB = "bad_message", "A weekly tournament needs a club and a start time."
    TOURNAMENT_DEALS_ARE_SECRET = (
        "not_allowed",
        "Each round gets a fresh secret deal, so a tournament takes no seed.",
    )
    FOR_ORGANISERS = "not_allowed", "Only the tournament's organiser can do that."
    TOURNAMENT_FULL = "room_full", "This tournament is full: it takes {most} entrants."
    TOURNAMENT_IS_OVER = "not_allowed", "This tournament is over."
    NO_ROUNDS_LEFT = "not_allowed", "The last round has begun, so it is too late to enter."
    TOO_FEW_ENTRANTS = "not_allowed", "A tournament needs two entrants to start."
    REMOVED_FROM_TOURNAMENT = "not_allowed", "You were removed from this tournament.", "removed"
    ROUND_TIME_IS_FOR_WINNERS = (
        "not_allowed",
        "You have played this rated round, so you can call time only if you won.",
    )
    ROUND_IS_YOURS_TOO = (
        "not_allowed",
        "You are in this rated round, so you cannot cancel it. Pause, and cancel once it is over.",
    )
    RIVAL_STAYS = "not_allowed", "You are in a rated race against that player. Remove them once it is over."
    NO_ROUND_IN_PLAY = "not_allowed", "No round is being played."


class RefusedError(Exception):
    """A request that changes nothing. `str` of it is the English sentence."""

    def __init__(self, why: Refusal | Illegal, /, **params: str | int) -> None:
        super().__init__(_english(why).format(**params))
        self.why, self.key, self.params = why, why.name.lower(), params
        self.code: ErrorCode = why.code if isinstance(why, Refusal) else "illegal_move"
        self.reason = why.reason if isinstance(why, Refusal) else None


def require(condition: object, why: Refusal, /, **params: str | int) -> None:
    if not condition:
        raise RefusedError(why, **params)


def catalogue() -> dict[str, str]:
    """Every key, with its English text."""
    return {why.name.lower(): _english(why) for kind in (Refusal, Illegal) for why in kind}


def _english(why: Refusal | Illegal) -> str:
    return why.text if isinstance(why, Refusal) else why.value
