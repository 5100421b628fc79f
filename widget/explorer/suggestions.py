"""A table's suggestions, as the page, a notebook and the command line give them."""

import json
from typing import Any

from markupsafe import Markup

from ..comparison.data import Data
from ..comparison.suggestions import Offer, Suggestion
from ..draw.markup import join, tag
from ..engine.words import Words


def listed_suggestions(data: Data, words: Words) -> list[dict[str, Any]]:
    """Each suggestion's text, and the settings that accept it."""
    return [
        {"text": words.render(suggestion.text), "settings": dict(suggestion.offers[0].settings)}
        for suggestion in data.suggestions
    ]


def suggestion_sentences(data: Data, words: Words) -> list[str]:
    """Each suggestion in words, for where there is no button to press."""
    sentences = []
    for text, offers in data.suggestions:
        offer = offers[0]
        settings = ", ".join(f'{name}="{value}"' for name, value in offer.settings.items())
        sentences.append(words("suggest.in_words", text=text, offer=offer.label, how=settings))
    return sentences


def suggestion_boxes(data: Data, words: Words) -> Markup:
    """Each suggestion with its buttons, which static/js/panels/suggestions.js wires."""

    def button(offer: Offer) -> Markup:
        settings = json.dumps(offer.settings)
        return tag("button", words.render(offer.label), type="button", data_accept=settings)

    def box(suggestion: Suggestion) -> Markup:
        dismiss = tag("button", words("suggest.dismiss"), type="button", data_dismiss="")
        buttons = tag("div", *map(button, suggestion.offers), dismiss, class_="row")
        text = tag("p", words.render(suggestion.text))
        return tag("div", text, buttons, class_="suggestion", data_suggestion="")

    return join(map(box, data.suggestions))
