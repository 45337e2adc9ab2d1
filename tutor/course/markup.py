"""Markdown as lessons use it: no HTML, and braces and double brackets of our own."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tutor.course.examples import Example
from tutor.cribbage.cards import Card

BRACES = re.compile(r"\{([^{}]*)\}")
# Letters after the brackets are part of the link, as in [[run]]s.
_TERM = re.compile(r"\[\[([^\[\]]*)\]\]([a-z]*)")


def _own_marks(state: StateInline, silent: bool) -> bool:
    for name, pattern in (("braces", BRACES), ("term", _TERM)):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(name, "", 0)
                token.content, token.info = match[1], "".join(match.groups()[1:])
            state.pos = match.end()
            return True
    return False


MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
MARKDOWN.enable(["table", "smartquotes"])
MARKDOWN.inline.ruler.before("link", "own_marks", _own_marks)
MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scroll"><table>')
MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")


def cards_in_text(example: Example, between: str = " ") -> str:
    """Small cards that sit in a line of prose, as HTML."""
    hand = between.join(_card_in_text(card, example.suited) for card in example.hand)
    if example.starter is None:
        return hand
    return f"{hand} + {_card_in_text(example.starter, example.suited)}"


def cards_in_words(example: Example, between: str = " ") -> str:
    """The same for a place that takes no HTML."""
    labels = [card.label if example.suited else card.rank.face for card in example.cards]
    if example.starter is None:
        return between.join(labels)
    return f"{between.join(labels[:-1])} + {labels[-1]}"


def _card_in_text(card: Card, suited: bool) -> str:
    name, label = (card.name, card.label) if suited else (card.rank.word, card.rank.face)
    suit = f" suit-{card.suit}" if suited else ""
    return f'<span class="text-card{suit}" role="img" aria-label="{name}">{escape(label)}</span>'
