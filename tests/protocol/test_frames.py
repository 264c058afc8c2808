from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from impatience.engine import VARIANTS, Game, Sight
from impatience.protocol import frames, replies
from impatience.rooms import render
from impatience.rooms.model.visibility import BoardView


@pytest.mark.parametrize("request_id", [None, 3, 'a "long" ♠' * 20])
@pytest.mark.parametrize(
    ("shown", "fields"),
    [((), {}), (("TH",), {"card": "TH"}), (("2S", "9C", "TH"), {"card": "TH", "cards": ["2S", "9C", "TH"]})],
)
def test_a_hand_written_ack_is_what_its_model_gives(shown, fields, request_id):
    model = replies.Ack(race="r", seq=7, **fields)
    assert frames.ack("r", 7, shown, request_id) == frames.frame(model, request_id)


def test_hand_written_progress_is_what_its_model_gives():
    progress = replies.Progress(race="r", player="p", seq=1, home=2, best=3, stock=12, status="playing")
    assert frames.progress("r", "p", 1, 2, 3, 12, "playing") == frames.frame(progress)


def test_hand_written_ranks_are_what_their_model_gives():
    assert frames.ranks("r", {"p": 2, "q": 1}) == frames.frame(
        replies.Ranks(race="r", ranks={"p": 2, "q": 1})
    )


@pytest.mark.parametrize("size", [125, 126, 65_535, 65_536])
def test_frames_of_every_size_class_are_what_the_library_gives(size):
    message = replies.Renamed(name="x" * (size - len(replies.Renamed(name="").model_dump_json())))
    assert frames.frame(message) == Frame(Opcode.TEXT, message.model_dump_json().encode()).serialize(
        mask=False
    )


@pytest.mark.parametrize("reply_to", [None, "asked"])
@pytest.mark.parametrize("size", [0, 200, 65_526, 65_527, 65_528, 70_000])
def test_a_frame_made_of_parts_is_that_of_the_whole(size, reply_to):
    parts = [b'{"a":"', b"x" * size, b'"}']
    assert frames.frame_parts(parts, reply_to) == frames.frame_json(b"".join(parts), reply_to)


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hand_written_board_is_what_its_model_gives(variant, held):
    game = Game.from_seed(variant, "frames")
    for _ in range(25 if game.face_down else 0):  # By then the waste has been turned over.
        game.push("draw")
    seen, room = BoardView(3, Sight.of(game), 2, held), SimpleNamespace(race=SimpleNamespace(id="r"))
    model = replies.BoardUpdate(race="r", player="p", board=render.board(seen))
    assert render.board_frame(room, "p", seen) == frames.frame(model)
