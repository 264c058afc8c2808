"""The exact text that each event is stored as. Renaming a class or a field must not change it."""

from typing import get_args

import pytest

from impatience.protocol.terms import Ghost, Patron
from impatience.races.model import DailyDeal, Practice
from impatience.rooms.model import events as e
from impatience.rooms.model.options import Options
from impatience.rooms.store.codec import decode_event, encode_event

OPTIONS = Options("big-forty", 600)
STORED_OPTIONS = (
    '{"variant":"big-forty","time_limit":600.0,"grade":"medium","seed":null,"undo":"safe","countdown":3.0,'
    '"spectators":"live","listed":false,"locked":false,"rated":false}'
)
LINES = [
    (
        e.Opened("C", "W", "r", "p", "Ada", OPTIONS, True, Ghost("g", "q"), DailyDeal("2046-01-08", 5)),
        f'Opened {{"code":"C","watch_code":"W","race":"r","host":"p","name":"Ada","options":{STORED_OPTIONS},'
        '"solo":true,"ghost":{"race":"g","player":"q"},"daily":{"date":"2046-01-08","public_at":5},'
        '"ghost_result":null}',
    ),
    (
        e.Convened(
            "C",
            "W",
            "r",
            "round",
            OPTIONS,
            {"p": "Ada"},
            e.Appointment("s", 5, 2, 3, "i"),
            Patron("club", "K"),
        ),
        f'Convened {{"code":"C","watch_code":"W","race":"r","kind":"round","options":{STORED_OPTIONS},'
        '"names":{"p":"Ada"},"appointment":{"seed":"s","countdown_at":5,"round":2,"rounds":3,"rated_as":"i"},'
        '"patron":{"kind":"club","code":"K"},"programs":[]}',
    ),
    (e.CalledOff(), "CalledOff {}"),
    (e.Seated("p", "Ada", "sharp"), 'Seated {"player":"p","name":"Ada","bot":"sharp"}'),
    (e.Unseated("p", True), 'Unseated {"player":"p","removed":true}'),
    (e.Renamed("p", "Bo"), 'Renamed {"player":"p","name":"Bo"}'),
    (e.Promoted("p"), 'Promoted {"player":"p"}'),
    (e.Configured(OPTIONS), f'Configured {{"options":{STORED_OPTIONS}}}'),
    (e.Dealt("big-forty:easy", "s"), 'Dealt {"kind":"big-forty:easy","seed":"s"}'),
    (e.Readied("p", True), 'Readied {"player":"p","ready":true}'),
    (e.StartAsked(), "StartAsked {}"),
    (e.CountdownBegan(), "CountdownBegan {}"),
    (e.Started(), "Started {}"),
    (e.Acted("p", 7, "t1>f w>t2"), "> p 7 t1>f w>t2"),
    (e.Acted("p", 8, "t1>f", last=True), "! p 8 t1>f"),
    (e.Paused(), "Paused {}"),
    (e.Resumed(), "Resumed {}"),
    (e.Resigned("p"), 'Resigned {"player":"p"}'),
    (e.TimeCalled(60_000), 'TimeCalled {"left_ms":60000}'),
    (e.TimeRanOut(early=True), 'TimeRanOut {"early":true}'),
    (
        e.PositionSet(Practice("r", "p", ("draw",))),
        'PositionSet {"practice":{"race":"r","player":"p","moves":["draw"]}}',
    ),
    (e.StartCancelled(), "StartCancelled {}"),
    (e.Barred("p"), 'Barred {"player":"p"}'),
    (e.Pardoned("p"), 'Pardoned {"player":"p"}'),
    (e.Released(), "Released {}"),
    (e.Unsaid("i"), 'Unsaid {"line":"i"}'),
    (e.Paced(3), 'Paced {"seen":3}'),
    (e.Erased("p"), 'Erased {"player":"p"}'),
    (e.Closed("why"), 'Closed {"left_off":"why"}'),
    (e.Reopened("r", "known", "secret"), 'Reopened {"race":"r","seed":"known","secret_seed":"secret"}'),
    (
        e.Connected("p", e.ConnectionId("n", 2), e.ConnectionId("m", 1)),
        'Connected {"player":"p","link":{"node":"n","number":2},"replaces":{"node":"m","number":1}}',
    ),
    (
        e.Disconnected("p", e.ConnectionId("n", 2)),
        'Disconnected {"player":"p","link":{"node":"n","number":2}}',
    ),
    (e.WatchersCounted("n", 3), 'Counted {"node":"n","watchers":3}'),
    (
        e.Said("i", "p", "Ada", "hi", False),
        'Said {"id":"i","player":"p","name":"Ada","text":"hi","spectator":false}',
    ),
]


@pytest.mark.parametrize(("event", "line"), LINES, ids=[line.split()[0] for _, line in LINES])
def test_an_event_is_stored_as_it_always_was(event, line):
    assert (encode_event(event), decode_event(line)) == (line, event)


def test_every_event_is_pinned():
    assert {type(event) for event, _ in LINES} == set(get_args(e.Event))


def test_lines_from_before_a_field_was_added_still_open():
    assert decode_event("TimeRanOut {}") == e.TimeRanOut(early=False)
    opened, line = LINES[0]
    assert decode_event(line.replace(',"ghost_result":null', "")) == opened
    assert decode_event(line.replace(',"rated":false', "")) == opened
