import json
from collections.abc import Sequence

import click

from tutor.cli._cards import card_list, cards_argument, json_option, plain_card_errors
from tutor.cribbage import parse_cards, rank_discards
from tutor.cribbage.cards import write_cards
from tutor.cribbage.discards import OPPONENTS, Discard


@click.command("discard")
@cards_argument
@click.option(
    "--own-crib/--opponent-crib", default=True, help="Whose crib it is.  [default: your own]"
)
@click.option(
    "--opponent",
    type=click.Choice(OPPONENTS, case_sensitive=False),
    default="random",
    show_default=True,
    help="How your opponent lays out.",
)
@json_option
def command(cards: tuple[str, ...], own_crib: bool, opponent: str, as_json: bool) -> None:
    """Rank the discards from five or six cards: discard 7C 9H 5H 5C 5D JS"""
    with plain_card_errors():
        dealt = parse_cards(" ".join(cards))
        discards = rank_discards(dealt, own_crib, opponent)
    if as_json:
        facts = {"cards": card_list(dealt), "own_crib": own_crib, "opponent": opponent}
        click.echo(json.dumps({**facts, "discards": [_as_json(each) for each in discards]}))
        return
    game = "Five" if len(dealt) == 5 else "Six"
    whose = "your own" if own_crib else "your opponent's"
    click.echo(f"{game}-card game, {whose} crib, against a {opponent} opponent.")
    click.echo(f"{_advice(discards)}\n")
    _print_table(discards, own_crib)


def _as_json(discard: Discard) -> dict[str, object]:
    return {
        "cards": card_list(discard.cards),
        "kept": card_list(discard.kept),
        "hand_mean": discard.hand_mean,
        "crib_mean": discard.crib_mean,
        "net": discard.net,
    }


def _advice(discards: Sequence[Discard]) -> str:
    best, *as_good = (each for each in discards if round(discards[0].net - each.net, 2) == 0)
    advice = f"Lay out {write_cards(best.cards)} and keep {write_cards(best.kept)}."
    if as_good:
        advice += f" Just as good: {', '.join(write_cards(each.cards) for each in as_good)}."
    return advice


def _print_table(discards: Sequence[Discard], own_crib: bool) -> None:
    click.echo(f"{'Lay out':<9}{'Keep':<11}{'Hand':>7}{'Crib':>7}{'Net':>7}{'Cost':>7}")
    for each in discards:
        crib = each.crib_mean if own_crib else -each.crib_mean
        click.echo(
            f"{write_cards(each.cards):<9}{write_cards(each.kept):<11}"
            f"{each.hand_mean:7.2f}{crib:+7.2f}{each.net:z7.2f}{discards[0].net - each.net:7.2f}"
        )
    click.echo("\nFigures are average points. Cost is what a choice loses against the best.")
