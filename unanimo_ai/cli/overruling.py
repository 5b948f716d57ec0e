"""The table's last word, typed as "+ 2 7" or "- 2"."""

import re

from unanimo_ai.cli.keyboard import Keyboard
from unanimo_ai.cli.screen import Screen
from unanimo_ai.table.reveal import Reveal
from unanimo_ai.text import clean

_MERGE = re.compile(r"(?:\+|merge|fusion\w*) ?(\d{1,3}(?:[ ,+]+\d{1,3})+)")
_SPLIT = re.compile(r"(?:-|split|s[ée]pare\w*) ?(\d{1,3})(?: (.+))?")


def review(keyboard: Keyboard, screen: Screen, reveal: Reveal) -> Reveal:
    while command := clean(keyboard.ask(screen.text("review")).text):
        changed = _apply(command, reveal)
        if changed is None:
            screen.say("review_help", "yellow")
        elif changed.round == reveal.round:
            screen.say("no_change", "yellow")
        else:
            reveal = changed
            screen.reveal(reveal)
    return reveal


def _apply(command: str, reveal: Reveal) -> Reveal | None:
    calls = dict(enumerate(reveal.round.calls, 1))
    if merge := _MERGE.fullmatch(command):
        numbers = [int(number) for number in re.findall(r"\d+", merge[1])]
        if not calls.keys() >= set(numbers):
            return None
        for number in numbers[1:]:
            reveal = reveal.merged(calls[numbers[0]].answer, calls[number].answer)
        return reveal
    split = _SPLIT.fullmatch(command)
    if not split or int(split[1]) not in calls:
        return None
    wordings = calls[int(split[1])].wordings
    chosen = [wording for wording in wordings if not split[2] or wording.casefold() == split[2].casefold()]
    if not chosen:
        return None
    # Spellings of one word stay together, unless they are all there is to split.
    by_spelling = len(reveal.spellings_of(wordings[0])) < len(wordings)
    parts = [
        reveal.spellings_of(w) if by_spelling else {o for o in wordings if o.casefold() == w.casefold()} for w in chosen
    ]
    for part in parts:
        reveal = reveal.split(part)
    return reveal
