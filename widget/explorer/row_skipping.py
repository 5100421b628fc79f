"""The buttons that leave a row out and bring it back. Each holds the settings that it changes."""

import json
from itertools import groupby

from markupsafe import Markup

from ..comparison.settings import Settings
from ..draw.markup import tag
from ..engine.words import Words
from ..tables.options import row_numbers


def leave_out_button(number: int, settings: Settings, words: Words) -> Markup:
    skip = row_numbers(settings.skip) | {number}
    use = row_numbers(settings.use) - {number}  # `use` would overrule `skip`.
    return button(words("row.leave_out"), number, skip, use)


def bring_back_button(number: int, title: str, settings: Settings, words: Words) -> Markup:
    skip, use = row_numbers(settings.skip), row_numbers(settings.use)
    if number in skip:
        skip.remove(number)
    else:  # It is a total, or its data set skips it.
        use.add(number)
    label = words("row.bring_back_row", row=title)
    return button(words("row.bring_back"), number, skip, use, label)


def button(
    text: str, number: int, skip: set[int], use: set[int], label: str | None = None
) -> Markup:
    return tag(
        "button",
        text,
        type="button",
        aria_label=label,
        data_changes=json.dumps({"skip": row_list(skip), "use": row_list(use)}),
        data_number=number,
        data_key=f"toggle-{number}",
    )


def row_list(numbers: set[int]) -> str:
    """Row numbers as a setting lists them, with each run as a range: `3,7-9`."""
    parts = []
    # Within a run, a number is always the same distance from its place in the list.
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ",".join(parts)
