"""A plain scorer to check the product's against. It tries every subset of the cards.

It reads cards as text ("TH") and imports nothing from the product, so they can share no mistake.
"""

from itertools import combinations

ORDER = "A23456789TJQK"


def place(card):
    return ORDER.index(card[0]) + 1


def pips(card):
    return min(place(card), 10)


def is_run(cards):
    places = sorted(place(card) for card in cards)
    return len(cards) >= 3 and places == list(range(places[0], places[0] + len(cards)))


def show_combinations(hand, starter, crib=False):
    """Every (kind, cards, points) in a show."""
    cards = [*hand, starter]
    subsets = [some for size in range(2, len(cards) + 1) for some in combinations(cards, size)]
    found = [("fifteen", some, 2) for some in subsets if sum(pips(card) for card in some) == 15]
    found += [("pair", (a, b), 2) for a, b in combinations(cards, 2) if a[0] == b[0]]
    runs = [some for some in subsets if is_run(some)]
    found += [
        ("run", run, len(run)) for run in runs if not any(set(run) < set(other) for other in runs)
    ]
    if len({card[1] for card in cards}) == 1:
        found.append(("flush", cards, len(cards)))
    elif len({card[1] for card in hand}) == 1 and not crib:
        found.append(("flush", hand, len(hand)))
    if "J" + starter[1] in hand:
        found.append(("nobs", ["J" + starter[1]], 1))
    return found


def show_points(hand, starter, crib=False):
    return sum(points for _, _, points in show_combinations(hand, starter, crib))


def play_points(cards):
    """What the last card of one count pegs."""
    tails = [cards[start:] for start in range(len(cards))]
    count = 2 if sum(pips(card) for card in cards) in (15, 31) else 0
    alike = max(len(tail) for tail in tails if len({card[0] for card in tail}) == 1)
    run = max((len(tail) for tail in tails if is_run(tail)), default=0)
    return count + {1: 0, 2: 2, 3: 6, 4: 12}[alike] + run
