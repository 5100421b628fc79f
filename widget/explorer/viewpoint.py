"""The angles from which three dimensions are seen."""

from ..comparison.data import Data
from .settings import Settings

# Each is a turn and a tilt, in degrees.
USUAL_VIEW = (25, 20)
SHAPE_VIEWS = {"swiss-roll": (6, 5)}  # Nearly along its axis, or the layers hide the spiral


def view_angles(data: Data, settings: Settings) -> tuple[int, int]:
    """The turn and tilt that are asked for, or else those that show this data best."""
    turn, tilt = USUAL_VIEW
    if data.source is None:
        turn, tilt = SHAPE_VIEWS.get(settings.plain_dataset, USUAL_VIEW)
    if settings.turn is not None:
        turn = settings.turn
    if settings.tilt is not None:
        tilt = settings.tilt
    return turn, tilt
