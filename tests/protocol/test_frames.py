import pytest
from websockets.frames import Frame, Opcode

from impatience.engine import Game
from impatience.protocol import frames, replies
from impatience.races.run import Run


def test_the_hand_written_frames_are_what_the_models_give():
    run = Run("Ada", None, "safe", Game.from_seed("big-forty", "1"))
    run.apply("t9>f", 5)
    assert frames.ack("r", 7, None) == frames.frame(replies.Ack(race="r", seq=7))
    assert frames.ack("r", 7, "TH") == frames.frame(replies.Ack(race="r", seq=7, card="TH"))
    progress = replies.Progress(race="r", player="p", seq=1, home=1, stock=12, status="playing")
    assert frames.progress("r", "p", run) == frames.frame(progress)


@pytest.mark.parametrize("size", [125, 126, 65_535, 65_536])
def test_frames_of_every_size_class_are_what_the_library_gives(size):
    message = replies.Renamed(name="x" * (size - len(replies.Renamed(name="").model_dump_json())))
    assert frames.frame(message) == Frame(Opcode.TEXT, message.model_dump_json().encode()).serialize(
        mask=False
    )
