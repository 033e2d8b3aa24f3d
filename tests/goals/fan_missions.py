"""What other people's missions ask, in plain Python and without a look at their files.

Each function has its mission's name, and is given a finished `Deal`. A fan task is given its owner
too, and a level of a campaign its place from 0.
"""

from itertools import pairwise


def _number(card):
    return None if card[0] == "R" else card.rank


def _numbers(trick):
    return [card.rank for card in trick.cards if card[0] != "R"]


def _winning_numbers(deal, seat):
    return [_number(trick.won_with) for trick in deal.won_by(seat)]


def _places(deal, seat):
    return [place for place, trick in enumerate(deal.tricks, 1) if trick.winner == seat]


def _tasks_done(deal):
    return all(any(task.card in t.cards for t in deal.won_by(task.owner)) for task in deal.tasks)


def _is_balanced(deal, number):
    piles = [0 for _ in deal.seats]
    for trick in deal.tricks:
        piles[trick.winner] += _numbers(trick).count(number)
        if max(piles) - min(piles) >= 2:
            return False
    return True


# --- Fan tasks ---


def one_trick_per_colour(deal, owner):
    return sorted(trick.won_with[0] for trick in deal.won_by(owner)) == ["B", "G", "P", "Y"]


def numbers_stay_together(deal, owner):
    seen = [number for trick in deal.won_by(owner) for number in set(_numbers(trick))]
    return len(seen) == len(set(seen))


def trick_equal_steps(deal, owner):
    rows = (sorted(_numbers(trick)) for trick in deal.won_by(owner))
    steps = ({b - a for a, b in pairwise(row)} for row in rows if len(row) == len(deal.seats))
    return any(len(sizes) == 1 and sizes != {0} for sizes in steps)


def half_the_tricks(deal, owner):
    return deal.tally(owner) == len(deal.tricks) // 2


def rocket_in_the_middle(deal, owner):
    return any(t.winner == owner and t.won_with[0] == "R" for t in deal.tricks[1:-1])


def high_low_winners(deal, owner):
    numbers = _winning_numbers(deal, owner)
    high, low = set(numbers[::2]) <= {6, 7, 8, 9}, set(numbers[1::2]) <= {1, 2, 3, 4, 5}
    return len(numbers) >= 3 and high and low


def never_lead(deal, owner):
    return owner != deal.commander and set(_places(deal, owner)) <= {len(deal.tricks)}


def middle_trick(deal, owner):
    return (len(deal.tricks) + 1) // 2 in _places(deal, owner)


def never_trump(deal, owner):
    won = deal.won_by(owner)
    return len(won) >= 2 and all(t.won_with[0] == t.cards[0][0] != "R" for t in won)


def high_start_low_finish(deal, owner):
    first, *_, last = deal.tricks
    fit = _number(first.won_with) in (7, 8, 9) and _number(last.won_with) in (1, 2, 3)
    return fit and first.winner == last.winner == owner


def even_tricks_only(deal, owner):
    return {place % 2 for place in _places(deal, owner)} == {0}


def trick_with_a_pair(deal, owner):
    return any(len(set(_numbers(t))) < len(_numbers(t)) for t in deal.won_by(owner))


def no_pink_led_tricks(deal, owner):
    return all(trick.cards[0][0] != "P" for trick in deal.won_by(owner))


def strong_finish(deal, owner):
    winners, half = [trick.winner for trick in deal.tricks], len(deal.tricks) // 2
    return winners[-half:].count(owner) > winners[:half].count(owner)


def lead_a_1_and_win(deal, owner):
    return any(t.leader == owner and _number(t.cards[0]) == 1 for t in deal.won_by(owner))


# --- Rules for the whole crew ---


def balanced_9s(deal):
    return _is_balanced(deal, 9)


def balanced_1s(deal):
    return _is_balanced(deal, 1)


def no_pink_or_rocket_leads(deal):
    return all(trick.cards[0][0] in "BGY" for trick in deal.tricks)


def first_winner_stays_ahead(deal):
    first, tallies = deal.tricks[0].winner, [0 for _ in deal.seats]
    for trick in deal.tricks:
        tallies[trick.winner] += 1
        if any(tallies[seat] >= tallies[first] for seat in deal.seats if seat != first):
            return False
    return True


def yellow_5_ends_it(deal):
    return deal.tricks[-1].cards[-1] == "Y5"


# --- Add-ons ---


def neighbours_orders(deal):
    return all(deal.tally((bidder + 1) % len(deal.seats)) == n for bidder, n in deal.bids)


def four_in_a_row(deal):
    places = [deal.trick_of(task.card) for task in deal.tasks]
    return _tasks_done(deal) and max(places) - min(places) < 4


def four_takes_nine(deal):
    return any(_number(t.won_with) == 4 and 9 in _numbers(t) for t in deal.tricks)


def three_low_tricks(deal):
    won = deal.won_by(deal.commander)
    return len(won) == 3 and all(number < 7 for trick in won for number in _numbers(trick))


def crew_orders_commander(deal):
    return deal.bids == ((None, deal.tally(deal.commander)),)


def one_job(deal):
    (task,) = deal.tasks
    return _tasks_done(deal) and deal.tally(task.owner) == 1


def one_takes_two_nines(deal):
    return any(_number(t.won_with) == 1 and _numbers(t).count(9) >= 2 for t in deal.tricks)


def never_twice(deal):
    return all(one.winner != other.winner for one, other in pairwise(deal.tricks))


def none_and_one(deal):
    return {0, 1} <= set(map(deal.tally, deal.seats))


def both_at_once(deal):
    places = {(task.owner, deal.trick_of(task.card)) for task in deal.tasks}
    return _tasks_done(deal) and sorted(owner for owner, _ in places) == list(deal.seats)


def rocket_1_takes_a_1(deal):
    return any(trick.won_with == "R1" and 1 in _numbers(trick) for trick in deal.tricks)


def endurance_late_tasks(deal, level):
    return _tasks_done(deal) and min(deal.trick_of(t.card) for t in deal.tasks) >= 3 + level


def endurance_every_number(deal, level):
    return [_number(trick.won_with) for trick in deal.tricks].count(9 - level) == 4


def endurance_silence(deal, _):
    return _tasks_done(deal)


lowest_four = luck_of_the_draw = _tasks_done
forbidden_leads = no_pink_or_rocket_leads
