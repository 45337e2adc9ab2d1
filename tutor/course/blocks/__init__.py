"""The fenced blocks of a lesson. Each has a template of its name in `templates/lessons/blocks/`."""

from collections.abc import Callable

from tutor.course.blocks.discard import Discards
from tutor.course.blocks.hands import Cards, Hands, WorkedCount
from tutor.course.blocks.play import WorkedPlay
from tutor.course.blocks.reference import DrawnBoard, Figure, Terms
from tutor.course.blocks.tasks import Practice, Task
from tutor.course.reading import Reading
from tutor.course.source import Fence

Block = (
    Cards
    | WorkedCount
    | Hands
    | WorkedPlay
    | Discards
    | DrawnBoard
    | Task
    | Practice
    | Figure
    | Terms
)

READERS: dict[str, Callable[[Fence, Reading], Block]] = {
    "cards": Cards.read,
    "count": WorkedCount.read,
    "hands": Hands.read,
    "discard": Discards.read,
    "play": WorkedPlay.read,
    "board": DrawnBoard.read,
    "exercise": Task.read,
    "question": Task.read_question,
    "practice": Practice.read,
    "figure": Figure.read,
    "terms": Terms.read,
}
