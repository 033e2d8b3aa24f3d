import pytest

from crew import IllegalMove


@pytest.fixture
def refusal():
    """The message with which a game refuses a move, which is also not among its legal ones."""

    def refused(game, move):
        assert move not in game.legal_moves
        with pytest.raises(IllegalMove) as caught:
            game.play(move)
        assert str(caught.value).endswith(f"[{caught.value.rule}]")
        return str(caught.value)

    return refused
