import click

from tutor.cli._cards import card_list, cards_argument, json_option, plain_card_errors, print_score
from tutor.cribbage import parse_cards, score_show
from tutor.cribbage.show import split_starter


@click.command("score")
@cards_argument
@click.option("--crib", is_flag=True, help="Count the cards as a crib.")
@json_option
def command(cards: tuple[str, ...], crib: bool, as_json: bool) -> None:
    """Count a hand. The starter comes last: score 5H 5C 5S JD 5D"""
    with plain_card_errors():
        hand, starter = split_starter(parse_cards(" ".join(cards)))
    score = score_show(hand, starter, crib=crib)
    print_score(score, as_json, hand=card_list(hand), starter=str(starter), crib=crib)
