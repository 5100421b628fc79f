"""What a search for a row shows. static/js/panels/row-search.js selects the best match."""

from markupsafe import Markup

from ..comparison.data import Data
from ..comparison.row_search import Match
from ..draw.markup import tag
from ..engine.words import Words, shorten
from .row_inspector import row_title
from .row_skipping import bring_back_button
from .settings import Settings

MOST_LISTED = 4  # The readout is under the list, and should stay in view.


def match_list(
    data: Data, matches: list[Match], text: str, settings: Settings, words: Words
) -> Markup:
    """The first matches, or a sentence that there are none.

    `data-best` is the index of the closest match, if that is in use.
    """
    if not matches:
        has_names = data.selection is not None and data.selection.names is not None
        key = "row.no_match" if has_names else "row.no_names"
        return tag("p", words(key, text=shorten(text.strip())))
    best = matches[0].position
    if len(matches) == 1 and best is not None:  # The readout names it.
        return tag("div", data_best=best)
    entries = [match_entry(data, match, settings, words) for match in matches[:MOST_LISTED]]
    if len(matches) > MOST_LISTED:
        more = words("row.more", count=f"{len(matches) - MOST_LISTED:,}")
        entries.append(tag("p", more, class_="help"))
    return tag("div", *entries, data_best=best)


def match_entry(data: Data, match: Match, settings: Settings, words: Words) -> Markup:
    """A button that selects a row in use, or else why the row is left out, and the way back."""
    title = row_title(data, match.number, match.name, words)
    if match.position is not None:
        return tag("button", title, type="button", data_match=match.position)
    sentence = tag("p", words(f"row.is_{match.reason}", row=title))
    if match.reason == "missing":  # Asking for it would not fill its gap.
        return sentence
    button = bring_back_button(match.number, title, settings, words)
    return tag("div", sentence, button, class_="entry")
