"""Every worked play in Walker's book, and the plays that the rules refuse."""

import pytest

from tutor.cribbage.board import Pegs
from tutor.cribbage.cards import CardError
from tutor.cribbage.notation import parse_cards, parse_ranks
from tutor.cribbage.replay import replay
from tutor.cribbage.rules import FIVE_CARD, FOUR_HANDED, SIX_CARD, SIX_CARD_1837, RuleError
from tutor.cribbage.score import Kind


def play(text, rules=SIX_CARD, scores=(), **options):
    """ "a3 bK | a4": seat a lays a three and seat b a king, and seat a still holds a four."""
    laid, _, held = (part.split() for part in text.partition("|"))
    words = laid + held
    cards = parse_ranks(" ".join(word[1:] for word in words))
    pairs = [("abcd".index(word[0]), card) for word, card in zip(words, cards, strict=True)]
    return replay(pairs[: len(laid)], rules, scores, held=pairs[len(laid) :], **options)


def points(steps):
    return [step.score.total for step in steps]


BOOK = {
    "I, the go": (FIVE_CARD, "a3 bK aQ b5 | a4 b9", [0, 0, 0, 1]),
    "I, a three makes thirty-one": (FIVE_CARD, "a3 bK aQ b5 b3 | a4", [0, 0, 0, 0, 2]),
    "I, a two must be played": (FIVE_CARD, "a3 bK aQ b5 b2 | a4", [0, 0, 0, 0, 1]),
    "II, fifteen": (FIVE_CARD, "a8 b7", [0, 2]),
    "II, pair to double pair royal": (FIVE_CARD, "a7 b7 a7 b7", [0, 2, 6, 12]),
    "II, a ten does not pair a queen": (FIVE_CARD, "aT bQ", [0, 0]),
    "II, a six comes between the twos": (FIVE_CARD, "a2 b2 a6 b2", [0, 2, 0, 0]),
    # The book gives the run of six; by its own rule the ace is also the last card.
    "II, a run of six": (FIVE_CARD, "a4 b2 a5 b3 a6 bA", [0, 0, 0, 4, 5, 6 + 1]),
    "II, a pair breaks the run": (FIVE_CARD, "a2 b4 a3 b3 a5", [0, 0, 3, 2, 0]),
    "II, a second run of three": (FIVE_CARD, "a2 b3 aA b2", [0, 0, 3, 3]),
    "II, the two completes a run": (FIVE_CARD, "a3 b4 aA b2", [0, 0, 0, 4]),
    # The scan has lost most of this line; the figure is the scorer's.
    "II, a three follows it": (FIVE_CARD, "a3 b4 aA b2 a3", [0, 0, 0, 4, 4]),
    "II, a four does not": (FIVE_CARD, "a3 b4 aA b2 a4", [0, 0, 0, 4, 0]),
    "III, nine, five and two are not fifteen": (FIVE_CARD, "a9 b5 a2", [0, 0, 0]),
    "VI, the two drops in": (FIVE_CARD, "a3 bK a2", [0, 0, 2]),
    "VI, four and ace": (FIVE_CARD, "a4 bK aA", [0, 0, 2]),
    "VI, a nine after the run": (FIVE_CARD, "a8 b7 a6 b9", [0, 2, 3, 4]),
    "VI, a ten after the run": (FIVE_CARD, "a8 b7 a6 bT", [0, 2, 3, 2]),
    "VI, three from three and nine": (FIVE_CARD, "a3 b3 a9", [0, 2, 2]),
    "VI, four from four and seven": (FIVE_CARD, "a4 b4 a7", [0, 2, 2]),
    "VI, ten from ten and five": (FIVE_CARD, "aT b5 a5", [0, 2, 2]),
    "VI, a four at twenty-seven": (FIVE_CARD, "aK bQ a3 b4 a4", [0, 0, 0, 0, 4]),
    "VI, tempting a run": (FIVE_CARD, "a7 b5 a6 b4", [0, 0, 3, 4]),
    "VII, a first hand": (SIX_CARD_1837, "bK a5 bK a6 b9 a8 bT a5", [0, 2, 0, 2, 0, 0, 3 + 1, 1]),
    "VII, small cards must be played": (
        SIX_CARD_1837,
        "a9 b6 aJ aA a2 | bK bQ bT",
        [0, 2, 0, 0, 1],
    ),
    "VII, a simple run": (SIX_CARD_1837, "a4 b8 a6 b7 a5 bA", [0, 0, 0, 3, 5, 2]),
    "VII, a harder run": (SIX_CARD_1837, "a4 b2 a3 bA a2 b4 a5 b3", [0, 0, 3, 4, 3, 4, 5, 5 + 1]),
    "VII, the longest run": (SIX_CARD_1837, "aA b2 a3 b4 a5 b6 a7", [0, 0, 3, 4, 7, 6, 7]),
    "VII, fifteen with the last two cards": (
        SIX_CARD_1837,
        "a6 bK a2 bQ aA a2 b8 b7",
        [0, 0, 0, 0, 0, 2, 0, 2 + 1],
    ),
    "VII, a pair with the last two cards": (
        SIX_CARD_1837,
        "a6 bK a4 b9 aA aA b3 b3",
        [0, 0, 0, 0, 0, 4, 0, 2 + 1],
    ),
    "IX, two aces at thirty": (FOUR_HANDED, "aK bQ c5 d4 aA aA", [0, 0, 0, 0, 0, 4]),
}


@pytest.mark.parametrize(("rules", "text", "expected"), BOOK.values(), ids=BOOK)
def test_a_worked_play_comes_to_the_books_score(rules, text, expected):
    assert points(play(text, rules)) == expected


def test_a_step_gives_the_count_the_goes_and_the_pegs():
    steps = play("bK a5 bK a6 b9 a8 bT a5", scores=(10, 20))
    assert [step.count for step in steps] == [10, 15, 25, 31, 9, 17, 27, 5]
    assert [len(step.cards) for step in steps] == [1, 2, 3, 4, 1, 2, 3, 1]
    assert [part.kind for part in steps[-1].score.combinations] == [Kind.GO]
    assert steps[6].goes == (0,)
    assert [part.kind for part in steps[6].score.combinations] == [Kind.RUN, Kind.GO]
    assert steps[-1].board.pegs == (Pegs(15, back=14), Pegs(24, back=20))


def test_an_unfinished_play_takes_no_go_until_it_is_declared_finished():
    assert points(play("aK bQ a9")) == [0, 0, 0]
    assert points(play("aK bQ a9", finished=True)) == [0, 0, 1]


def test_thirty_one_with_the_last_card_is_two_not_three():
    assert points(play("aA b2 a4 b6 a3 b5 a9 bA"))[-1] == 2


def test_nothing_carries_over_a_new_count():
    assert points(play("aK bQ a9 b9")) == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("text", "rules", "scores", "rule"),
    [
        ("a5 a6", SIX_CARD, (), "out of turn"),
        ("aK bQ a9 a8", SIX_CARD, (), "out of turn"),
        ("aK bQ a5 aA b2", SIX_CARD, (), "who can play must"),
        ("aK bQ a5 b9 a8 b2", SIX_CARD, (), "who can play must"),
        ("aK bQ a9 b8", FIVE_CARD, (), "ends after one count"),
        ("a8 b7 a6", SIX_CARD, (0, 119), "game ends"),
        ("aA bA a2 b2 a3 b3 a4", FIVE_CARD, (), "only 3 cards"),
        ("aA c2", SIX_CARD, (), "for 2 players"),
        ("aA", FIVE_CARD, (61, 0), "from 0 to 60"),
    ],
)
def test_an_illegal_play_is_refused_with_its_rule(text, rules, scores, rule):
    with pytest.raises(RuleError, match=rule):
        play(text, rules, scores)


def test_a_card_cannot_be_laid_twice():
    (five,) = parse_cards("5H")
    with pytest.raises(CardError, match="twice"):
        replay([(0, five), (1, five)])
