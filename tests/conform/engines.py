"""Engines to check in this process: the reference with other habits, and with mistakes."""

import inspect
import json
from contextlib import contextmanager
from pkgutil import resolve_name

from crew import engine, files
from crew.conform.plan import Filters
from crew.conform.run import conform
from crew.conform.server import replies
from crew.model.moves import Play


def served(request):
    return next(replies([json.dumps(request)]))


class Served:
    """`crew serve` without the pipe, declaring what it is told to. It remembers its games."""

    def __init__(self, missions=files.LOGBOOK, players=(3, 4, 5), features=(), **more):
        self.greeting = {"missions": missions, "players": players, "features": features, **more}
        self.games = []

    def hello(self):
        return json.loads(json.dumps(self.greeting, default=list))

    def ask(self, request):
        self.games.append(request["game"])
        return self.judge(request["game"]) if request["op"] == "judge" else served(request)

    def judge(self, game):
        return served({"op": "judge", "game": game})

    def run(self, games=0, filters=None, **options):
        return conform(self, filters or Filters(), games=games, **options)


def replayed(game):
    return engine.replay(files.record_from(files.Node(game)))


class Terse(Served):
    """Only `result` and `legal`, the cards backwards."""

    def judge(self, game):
        state, _, illegal = replayed(game)
        result = "illegal" if illegal else state.verdict.result
        return {"result": result, "legal": list(map(str, engine.legal_cards(state)))[::-1]}


class Late(Terse):
    """No verdict before the last trick, and no useful `legal` while it waits."""

    def judge(self, game):
        state, _, illegal = replayed(game)
        if state.verdict.result != "open" and state.tricks_to_come and not illegal:
            return {"result": "open", "legal": []}
        return super().judge(game)


class Early(Terse):
    """Lost as soon as a task's card lies in a trick that its owner has already failed to win."""

    def hopeless(self, state, task):
        place = (task.owner - state.leader) % state.table.seats
        best = engine.tricks.winning_card(state.trick)
        return place < len(state.trick) and state.trick[place] != best

    def judge(self, game):
        record = files.record_from(files.Node(game))
        state = engine.begin(record.start)
        for move in record.moves:
            if move not in map(Play, engine.legal_cards(state)):
                break
            state = engine.apply(state, move)
            if any(t.card in state.trick and self.hopeless(state, t) for t in state.tasks):
                return {"result": "lost"}
        return super().judge(game)


class Strict(Terse):
    """Refuses any move after the verdict."""

    def judge(self, game):
        state = replayed(game).state
        if len(game["moves"]) > (state.verdict.trick or 99) * state.table.seats:
            return {"result": "illegal"}
        return super().judge(game)


class Faulty(Served):
    """An entry of the catalogue, installed only while it answers."""

    def __init__(self, fault, **greeting):
        super().__init__(**greeting)
        self.function = inspect.unwrap(resolve_name(f"crew.engine.{fault.function}"))
        with fault.installed():
            self.faulty_code = self.function.__code__

    @contextmanager
    def installed(self):
        written, self.function.__code__ = self.function.__code__, self.faulty_code
        try:
            yield
        finally:
            self.function.__code__ = written

    def ask(self, request):
        with self.installed():
            return super().ask(request)
