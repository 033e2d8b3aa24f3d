"""An engine as a stranger might write it, which shares no code with the reference.

It knows standard positions with bare cards, judges only after the last trick, and makes the one
mistake that it is told to make. `MISTAKES` gives the missions and crews in which each must show.
"""

ALL = range(1, 51)
PLAIN = (1, 2, 4, 10, 18, 20, 24, 27, 32, 37, 38, 42, 43, 47)
NUMBERED = {3: 2, 8: 3, 11: 1, 15: 4, 19: 1, 21: 2, 23: 5, 28: 1, 31: 3, 36: 2, 40: 3}
ARROWED = {6: 2, 14: 3, 22: 4, 25: 2, 30: 3, 35: 3, 39: 3, 45: 3, 49: 3}
OMEGA = (7, 28, 48)
WITH_TASKS = sorted({*PLAIN, *NUMBERED, *ARROWED, *OMEGA, 17})
ROCKETS = ["R1", "R2", "R3", "R4"]
ONES, NINES = ([suit + rank for suit in "PBGY"] for rank in "19")
PINK = [f"P{rank}" for rank in range(1, 10)]
SOMEWHERE = None


def having(tokens, at_least):
    return [mission for mission, count in tokens.items() if count >= at_least]


MISTAKES = {
    **dict.fromkeys([f"{suit} need not be followed" for suit in "PBGYR"], SOMEWHERE),
    **dict.fromkeys([f"{suit} may be trumped at will" for suit in "PBGY"], SOMEWHERE),
    **dict.fromkeys([f"{rocket} is no trump" for rocket in ROCKETS], SOMEWHERE),
    "a lone card need not follow": SOMEWHERE,
    "a task card need not follow": SOMEWHERE,
    "a trumped trick need not be followed": SOMEWHERE,
    "the last seat need not follow": SOMEWHERE,
    "the last two cards are free": SOMEWHERE,
    "must beat": SOMEWHERE,
    "must trump": SOMEWHERE,
    "no rocket lead in trick 1": SOMEWHERE,
    "played cards stay": SOMEWHERE,
    "last rocket wins": SOMEWHERE,
    "equal rank wins": SOMEWHERE,
    "any winner will do": WITH_TASKS,
    "no owner check in the first trick": WITH_TASKS,
    "no owner check in the last trick": WITH_TASKS,
    "the last trick does no task": WITH_TASKS,
    "only a trick's first task is checked": [2, 4, 10, 17, 22, 31, 47],
    "only a trick's last task is checked": [2, 4, 10, 17, 22, 31, 47],
    "the owner must play the card": SOMEWHERE,
    "a leftover task is done": WITH_TASKS,
    **{f"token {n} is free": having(NUMBERED, n) for n in range(1, 6)},
    **{f"{n} may precede {n - 1}": having(NUMBERED, n) for n in range(2, 6)},
    **{f"token {'>' * n} is free": having(ARROWED, n) for n in range(1, 5)},
    "numbers are relative": [11, 19, 21, 28, 31, 36, 40],
    "arrows come first": list(ARROWED),
    "arrows come last": list(ARROWED),
    "arrows are consecutive": list(ARROWED),
    "token omega is free": OMEGA,
    "omega follows only tokens": OMEGA,
    "omega needs the last trick": [7, 28],
    "omega stands alone": [28],
    "played order counts": [28, 30, 31, 35, 36, 39, 40, 45, 49],
    "reverse played order counts": [28, 30, 31, 35, 36, 39, 40, 45, 49],
    "a shared trick excuses all": [30, 31, 35, 36, 39, 40, 45, 49],
    "a goal's first trick is skipped": [5, 16, 17, 33, 34, 41, 46, 50],
    "a goal's last trick is skipped": [5, 9, 13, 16, 17, 26, 33, 34, 41, 44, 46, 48, 50],
    "one trick is allowed": [5],
    "rocket tricks are allowed": [5],
    "R1 is a 1": [9, 26],
    "a 2 is a 1": [9, 26],
    "one 1 fewer": [9, 26],
    "one 1 more": [9, 26],
    "exactly so many 1s": [9, 26],
    **{f"{card} is overlooked": [9, 26] for card in ONES},
    **{f"{card} is overlooked": [16, 17] for card in NINES},
    **{f"{card} is overlooked": [46] for card in PINK[1:-1]},
    **{f"{card} need not win": [13, 44] for card in ROCKETS[:3]},
    **{f"{card} may come early": [44] for card in ROCKETS[1:]},
    **{f"{card} may win": [33, 41] for card in ROCKETS[:3]},
    "a leftover card is excused": [13, 44, 46],
    "a led 9 loses": [16, 17],
    "the finishing 9 is excused": [17],
    "9s count to the end": [17],
    "balance at the end": [29, 34],
    "balance within two": [29, 34],
    "balance skips seat 0": [29, 34],
    "balance skips the last seat": [29, 34],
    "no trick is enough": [33],
    "two tricks are allowed": [33],
    "a played rocket loses": [33, 41],
    "first or last": [34, 41],
    "trick 2 is free": [41, 50],
    "the last but one is free": [41, 50],
    "trick 4 is free": [50],
    "trick 5 is free": [50],
    "omega in the last two tricks": [48],
}
ONLY_WITH_A_LEFTOVER = {"a leftover task is done", "a leftover card is excused"}


class BareEngine:
    def __init__(self, mistake=None):
        self.mistake = mistake

    def errs(self, mistake):
        return mistake == self.mistake

    def judge(self, game):
        hands = [list(hand) for hand in game["hands"]]
        seats, tasks = len(hands), game.get("tasks", [])
        commander = leader = next(seat for seat, hand in enumerate(hands) if "R4" in hand)
        trick, tricks = [], []
        for card in game.get("moves", []):
            hand = hands[(leader + len(trick)) % seats]
            if card not in self.legal(hand, trick, tricks, tasks, seats):
                return {"result": "illegal"}
            if not self.errs("played cards stay"):
                hand.remove(card)
            trick.append(card)
            if len(trick) == seats:
                best = self.best(trick)
                winner = (leader + trick.index(best)) % seats
                tricks.append({"cards": trick, "best": best, "leader": leader, "winner": winner})
                leader, trick = winner, []
        if len(tricks) < 40 // seats:
            hand = hands[(leader + len(trick)) % seats]
            return {"result": "open", "legal": self.legal(hand, trick, tricks, tasks, seats)}
        won = self.tasks_met(tasks, tricks) and self.goal_met(game, commander, tricks)
        return {"result": "won" if won else "lost"}

    def legal(self, hand, trick, tricks, tasks, seats):
        rockets = [card for card in hand if card[0] == "R"]
        if not trick:
            barred = rockets if self.errs("no rocket lead in trick 1") and not tricks else []
            return [card for card in hand if card not in barred]
        suit = trick[0][0]
        same = [card for card in hand if card[0] == suit]
        excuses = {
            f"{suit} need not be followed": True,
            "a lone card need not follow": len(same) == 1,
            "a task card need not follow": set(same) <= {task["card"] for task in tasks},
            "a trumped trick need not be followed": self.best(trick)[0] != suit,
            "the last seat need not follow": len(trick) == seats - 1,
            "the last two cards are free": len(tricks) >= 40 // seats - 2,
        }
        if excuses.get(self.mistake):
            return hand
        if same and self.errs(f"{suit} may be trumped at will"):
            return same + rockets
        if same and self.errs("must beat"):
            return [card for card in same if self.best([*trick, card]) == card] or same
        return same or (self.errs("must trump") and rockets) or hand

    def best(self, trick):
        best = trick[0]
        for card in trick[1:]:
            trumps = card[0] == "R" and not self.errs(f"{card} is no trump")
            if (
                (card[0] == best[0] and card > best)
                or (trumps and (best[0] != "R" or self.errs("last rocket wins")))
                or (self.errs("equal rank wins") and card[1] == best[1] and best[0] != "R")
            ):
                best = card
        return best

    def tasks_met(self, tasks, tricks):
        by_card, groups = {task["card"]: task for task in tasks}, []
        for number, trick in enumerate(tricks, 1):
            done = [by_card.pop(card) for card in trick["cards"] if card in by_card]
            last = number == len(tricks)
            checked = {
                "any winner will do": [],
                "no owner check in the first trick": done * (number > 1),
                "no owner check in the last trick": done * (not last),
                "only a trick's first task is checked": done[:1],
                "only a trick's last task is checked": done[-1:],
            }.get(self.mistake, done)
            if any(task["owner"] != trick["winner"] for task in checked):
                return False
            if done and last and self.errs("the last trick does no task"):
                return False
            if self.errs("the owner must play the card") and any(
                task["card"] != trick["best"] for task in done
            ):
                return False
            groups.append([task.get("token", "") for task in done])
        if self.errs("omega needs the last trick") and any("omega" in g for g in groups[:-1]):
            return False
        if by_card and not self.errs("a leftover task is done"):
            return False
        return self.tokens_met([*groups, [task.get("token", "") for task in by_card.values()]])

    def tokens_met(self, groups):
        if self.errs("omega stands alone") and any("omega" in g and g[1:] for g in groups):
            return False
        if self.errs("a shared trick excuses all") and any(g[1:] and any(g) for g in groups):
            return True
        order = []
        for group in groups:
            if self.errs("reverse played order counts"):
                group = group[::-1]
            elif not self.errs("played order counts"):
                group = sorted(group, key=lambda t: (not t.isdigit(), t == "omega", t))
            order += group
        orders = [["" if self.errs(f"token {token} is free") else token for token in order]]
        for n in range(2, 6):
            if self.errs(f"{n} may precede {n - 1}"):
                traded = {str(n): str(n - 1), str(n - 1): str(n)}
                orders.append([traded.get(token, token) for token in order])
        return any(map(self.in_order, orders))

    def in_order(self, order):
        numbers = [token for token in order if token.isdigit()]
        arrows = [token for token in order if ">" in token]
        places = [order.index(token) for token in arrows]
        among = numbers if self.errs("numbers are relative") else order
        rivals = [token for token in order if token or not self.errs("omega follows only tokens")]
        too_strict = arrows and {
            "arrows come first": places[-1] >= len(arrows),
            "arrows come last": places[-1] < len(order) - 1,
            "arrows are consecutive": places[-1] - places[0] >= len(arrows),
        }.get(self.mistake)
        return (
            all(among.index(token) + 1 == int(token) for token in numbers)
            and arrows == sorted(arrows)
            and "omega" not in rivals[:-1]
            and not too_strict
        )

    def goal_met(self, game, commander, tricks):
        mission, roles, seats = game["mission"], game.get("roles", {}), len(game["hands"])
        last, played = len(tricks), {card for trick in tricks for card in trick["cards"]}
        skipped = {
            "a goal's first trick is skipped": 1,
            "a goal's last trick is skipped": last,
            "trick 2 is free": 2,
            "trick 4 is free": 4,
            "trick 5 is free": 5,
            "the last but one is free": last - 1,
        }.get(self.mistake)
        seen = {number: trick for number, trick in enumerate(tricks, 1) if number != skipped}
        best = [t["best"] for t in seen.values() if not self.errs(f"{t['best']} is overlooked")]

        def won_by(seat):
            return {number for number, trick in seen.items() if trick["winner"] == seat}

        def wanted(*numbers):
            return set(numbers) - {skipped}

        def needed(cards):
            excused = self.errs("a leftover card is excused")
            free = ("{} need not win", "{} is overlooked")
            cards = [c for c in cards if not any(self.errs(way.format(c)) for way in free)]
            return [card for card in cards if card in played or not excused]

        def no_nine(tricks):
            looked_at = [t["cards"][0] if self.errs("a led 9 loses") else t["best"] for t in tricks]
            return not {*needed(NINES)} & {*looked_at, *(trick["best"] for trick in tricks)}

        def no_rocket(seat):
            own = [t["cards"][(seat - t["leader"]) % seats] for t in tricks]
            cards = (
                own if self.errs("a played rocket loses") else [own[n - 1] for n in won_by(seat)]
            )
            return all(card[0] != "R" or self.errs(f"{card} may win") for card in cards)

        def first_and_last(seat):
            test = any if self.errs("first or last") else all
            return test(number in won_by(seat) for number in wanted(1, last))

        chosen = roles.get("chosen")
        match mission:
            case 5:
                taken = [seen[number]["best"] for number in won_by(chosen)]
                counted = [
                    c for c in taken if c[0] != "R" or not self.errs("rocket tricks are allowed")
                ]
                return len(counted) <= self.errs("one trick is allowed")
            case 9 | 26:
                ones = [*ONES, *{"R1 is a 1": ["R1"], "a 2 is a 1": ["P2"]}.get(self.mistake, [])]
                count = sum(card in ones for card in best)
                need = 1 + (mission == 26) + self.errs("one 1 more") - self.errs("one 1 fewer")
                return count == need if self.errs("exactly so many 1s") else count >= need
            case 13:
                return set(needed(ROCKETS)) <= set(best)
            case 44:
                timed = [
                    card for card in needed(ROCKETS) if not self.errs(f"{card} may come early")
                ]
                return (
                    set(needed(ROCKETS)) <= set(best) and [c for c in best if c in timed] == timed
                )
            case 16:
                return no_nine(seen.values())
            case 17:
                cards = {task["card"] for task in game["tasks"]}
                end = max((n for n, t in enumerate(tricks, 1) if cards & {*t["cards"]}), default=0)
                end = last if self.errs("9s count to the end") else end
                end -= self.errs("the finishing 9 is excused")
                return no_nine([trick for number, trick in seen.items() if number <= end])
            case 29 | 34:
                return self.balanced(tricks, seats) and (mission == 29 or first_and_last(commander))
            case 33:
                allowed = {"no trick is enough": (0, 1), "two tricks are allowed": (1, 2)}
                return len(won_by(chosen)) in allowed.get(self.mistake, (1,)) and no_rocket(chosen)
            case 41:
                return first_and_last(chosen) and won_by(chosen) <= {1, last} and no_rocket(chosen)
            case 46:
                lost = {
                    c
                    for t in seen.values()
                    if t["winner"] != roles["collector"]
                    for c in t["cards"]
                }
                return set(needed(PINK)) <= played - lost
            case 48:
                omega = next(task["card"] for task in game["tasks"] if task.get("token"))
                final = tricks[-1 - self.errs("omega in the last two tricks") :]
                return skipped == last or any(omega in trick["cards"] for trick in final)
            case 50:
                opened = won_by(roles["opener"]) == wanted(1, 2, 3, 4)
                return opened and won_by(roles["closer"]) == wanted(last)
        return True

    def balanced(self, tricks, seats):
        skipped = {"balance skips seat 0": 0, "balance skips the last seat": seats - 1}
        won = {seat: 0 for seat in range(seats) if seat != skipped.get(self.mistake)}
        for number, trick in enumerate(tricks, 1):
            if trick["winner"] in won:
                won[trick["winner"]] += 1
            unchecked = self.errs("balance at the end") and number < len(tricks)
            gap = max(won.values()) - min(won.values())
            if gap > 1 + self.errs("balance within two") and not unchecked:
                return False
        return True
