/** The texts of the outbox, and of a change of player. */

export const outbox = /** @type {const} */ ({
  "unsaved.actions": { one: "{count} move not saved", other: "{count} moves not saved" },
  "unsaved.offline": "Offline",
  "unsaved.finish": "Finish not sent yet",
  "unsaved.leave": "Your seat is not given up yet",
  "unsaved.rename": "Your name is not changed yet",
  "unsaved.chat": "Chat not sent yet",
  "outbox.tooLate": {
    one: "Your last move reached the server too late to count.",
    other: "Your last {count} moves reached the server too late to count.",
  },
  "outbox.maybeLate": {
    one: "Your last move may not have reached the server in time to count.",
    other: "Your last {count} moves may not have reached the server in time to count.",
  },
  "outbox.refused": {
    one: "Your last move was not saved. {reason}",
    other: "Your last {count} moves were not saved. {reason}",
  },
  "outbox.overtaken": {
    one: "Your last move here was not saved, as you have played on from another device.",
    other: "Your last {count} moves here were not saved, as you have played on from another device.",
  },
  "outbox.playedElsewhere": "You have played on from another device.",
  "outbox.seatInUse": "You have gone back to your seat since.",
  "outbox.finishDropped": "Your run was not ended, as you have gone back to it since.",
  "outbox.leaveDropped": "Your seat was not given up, as you have gone back to it since.",
  "outbox.chatRefused": "Not sent: “{line}”. {reason}",
  "outbox.renameRefused": "Your name was not changed. {reason}",
  "outbox.seeResults": "See the race",
  "notices.dismiss": "Dismiss",
  "chat.unsent": "Not sent yet",
  "chat.withheld": "The racers will see your messages once this race is over.",
  "identity.switched": "This browser now plays as {name}.",
  "identity.deleted": "Your data has been deleted. You are a new guest now.",
  "identity.unknown":
    "This server does not know you, so you are a new guest. Your player is kept in this browser, and comes back if the server gets its data back.",
  "identity.restored": "The server knows you again. You are playing as {name}.",
  "storage.blocked":
    "This browser blocks storage. You can play and reload, but your seat and your results go when this tab is closed.",
});
