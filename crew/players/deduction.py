"""What one seat can know of the cards that it cannot see, for programs and for people."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from crew.engine.view import View
from crew.model.cards import Card, Seat
from crew.model.wording import counted, with_names
from crew.players.clues import knowledge_of
from crew.players.layouts import Layouts
from crew.players.memory import Memory
from crew.players.reasons import Certainty, certainties
from crew.render.cards import painted, painted_hand
from crew.render.paragraphs import aligned, wrapped


class Deduction(NamedTuple):
    view: View
    deals: int
    counts: dict[Card, dict[Seat, int]]
    """For each unseen card, and each seat that has unseen cards: in how many deals it is there."""
    certain: tuple[Certainty, ...]


def deduce(memory: Memory) -> Deduction:
    known = knowledge_of(memory)
    layouts = Layouts(known)
    return Deduction(memory.view, layouts.count, layouts.by_card(), tuple(certainties(known)))


def deduction_data(found: Deduction) -> dict[str, Any]:
    """The line of `crew deduce --json`, but for its `id`."""
    return {
        "seat": found.view.seat,
        "deals": found.deals,
        "cards": {
            str(card): {str(seat): count / found.deals for seat, count in counts.items()}
            for card, counts in found.counts.items()
        },
        "certain": [
            {"seat": seat, "has": list(has), "lacks": list(lacks), "sentence": sentence}
            for seat, has, lacks, sentence in found.certain
        ],
    }


def deduction_lines(found: Deduction, names: Sequence[str] = ()) -> Iterator[str]:
    """A grid for each suit, with a row for each seat, and under them the reasons."""
    seen = found.view
    hand = painted_hand(seen.hand) or "no card"
    if seen.seat == seen.jarvis:
        yield f"JARVIS has {hand} face up. This is what an onlooker knows, who sees no hand."
    else:
        yield with_names(f"Seat {seen.seat} holds {hand}.", names)
    if not found.counts:
        yield "Every card is played or in sight."
        return
    ways = f"{found.deals:,} way{'s' * (found.deals > 1)}"
    yield f"The {counted(len(found.counts), 'card')} that it cannot see can lie in {ways}."
    for suit in dict.fromkeys(card.suit for card in found.counts):
        cards = [card for card in found.counts if card.suit == suit]
        rows = [["", *(f"  {painted(card)}" for card in cards)]]
        for seat in found.counts[cards[0]]:
            cells = (_cell(found.counts[card][seat], found.deals).rjust(4) for card in cards)
            rows.append([with_names(f"seat {seat}", names), *cells])
        yield from ("", *aligned(rows))
    yield ""
    yield from (wrapped(with_names(certainty.sentence, names), "- ") for certainty in found.certain)
    yield wrapped(
        "Each figure is a share of those ways. It comes from the rules alone, and not from why "
        "anybody chose a move."
    )


def _cell(count: int, deals: int) -> str:
    """Only a certainty looks like one."""
    if count in (0, deals):
        return "yes" if count else "-"
    return f"{min(99, max(1, round(100 * count / deals)))}%"
