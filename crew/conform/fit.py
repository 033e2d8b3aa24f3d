"""Which of the fixed vectors an engine can be asked, as they are or without their mission."""

from collections.abc import Collection
from dataclasses import dataclass

from crew import files
from crew.conform import vectors
from crew.conform.features import feature_of, features_of
from crew.conform.plain import as_plain
from crew.conform.vectors import Vector
from crew.files.missions import shipped_mission
from crew.model.mission import RadioRules
from crew.model.moves import Take
from crew.model.record import Record
from crew.model.tasks import Token


@dataclass(frozen=True)
class Fit:
    crews: Collection[tuple[int, str]]
    features: Collection[str]
    missions: Collection[int | str]
    counts: frozenset[int]
    """The numbers of tasks that it plays without a mission."""
    tokens: Collection[Token]

    def takes(self, vector: Vector) -> bool:
        has_crew = vectors.crew_of(vector) in self.crews
        return has_crew and (self._as_it_is(vector) or self._plainly(vector))

    def game_of(self, vector: Vector) -> Record:
        record = files.record_from(files.Node(vector["game"]))
        return record if self._as_it_is(vector) else as_plain(record, self.counts, self.tokens)

    def _has_features(self, vector: Vector, *unneeded: str) -> bool:
        lacking = set(vector["features"]).difference(self.features, unneeded)
        if lacking == {"setup"} and "draft" in self.features:
            return _only_drafts(vector)
        return not lacking

    def _as_it_is(self, vector: Vector) -> bool:
        key = vector["game"].get("mission")
        if isinstance(key, int | str) and key in self.missions:
            return self._has_features(vector, "library")
        return not isinstance(key, int) and self._has_features(vector)

    def _plainly(self, vector: Vector) -> bool:
        """Whether a vector of the logbook still makes sense without its mission."""
        game, features = vector["game"], vector["features"]
        if not (self.counts and isinstance(game.get("mission"), int)):
            return False
        mission = shipped_mission(game["mission"])
        if features_of(mission) or ("radio" in features and mission.radio != RadioRules()):
            return False
        if len(game.get("tasks", ())) in self.counts - {0}:
            makes_sense = not mission.goals and ("setup" not in features or _only_drafts(vector))
        else:
            undecided = vector["expect"]["result"] in ("open", "illegal")
            makes_sense = 0 in self.counts and undecided and "setup" not in features
        return makes_sense and self._has_features(vector)


def _only_drafts(vector: Vector) -> bool:
    """Whether the draft of tasks is all that a vector has of the set-up."""
    record = files.record_from(files.Node(vector["game"]))
    mission = record.start.table.mission
    others = {feature_of(move) for move in record.moves if not isinstance(move, Take)}
    settled = len(record.start.roles) == len(mission.roles) and "setup" not in features_of(mission)
    return settled and mission.tasks.assign == "draft" and "setup" not in others
