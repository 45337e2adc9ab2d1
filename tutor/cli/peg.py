import click

from tutor.cli._cards import card_list, cards_argument, json_option, plain_card_errors, print_score
from tutor.cribbage import parse_cards, score_play
from tutor.cribbage.play import running_count


@click.command("peg")
@cards_argument
@json_option
def command(cards: tuple[str, ...], as_json: bool) -> None:
    """Say what the last card of a count pegs: peg 4H 2C 5D 3S"""
    with plain_card_errors():
        played = parse_cards(" ".join(cards))
        score = score_play(played)
    if not as_json:
        click.echo(f"The count is {running_count(played)}.")
    print_score(score, as_json, cards=card_list(played), count=running_count(played))
