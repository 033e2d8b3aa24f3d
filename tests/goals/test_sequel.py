"""The library's tasks of the sequel, against games that were judged outside this project."""

from crew import files
from tests.goals.terms import result_of


def test_the_outside_games_end_as_expected_in_every_reading(cases):
    games = cases("sequel-games")
    tasks = {name for name in files.library_names() if name.startswith("deep-sea/")}
    assert (len(games), len(tasks), {case["mission"] for case in games}) == (593, 96, tasks)
    for case in games:
        record = files.record_from(files.Node(case))
        assert result_of(record) == case["expect"]["result"], case["id"]
