"""One person writing one sheet at the keyboard."""

import math
import re
import time
from collections.abc import Callable

from unanimo_ai.cli.keyboard import Keyboard
from unanimo_ai.cli.screen import Screen
from unanimo_ai.game.writing import Writing
from unanimo_ai.text import MAX_ANSWER, clean


def answers_in(line: str) -> list[str]:
    # A comma between digits is a decimal point.
    return [answer for answer in map(clean, re.split(r";|(?<!\d),|,(?!\d)", line)) if answer]


def write_sheet(
    keyboard: Keyboard,
    screen: Screen,
    size: int,
    seconds: float = math.inf,
    *,
    heard: Callable[[str], None] | None = None,
) -> Writing:
    """Every keystroke is noted, because a Stop called by a later player can cut this sheet at any moment."""
    writing = Writing()
    answers: list[str] = []
    start = time.monotonic()

    def note(line: str) -> list[str]:
        sheet = [*answers, *(answer for answer in answers_in(line) if len(answer) <= MAX_ANSWER)]
        writing.note(min(time.monotonic() - start, seconds), sheet[:size])
        return sheet

    while len(answers) < size:
        typed = keyboard.ask(f"  {len(answers) + 1}> ", until=start + seconds, on_change=note)
        before, answers = len(answers), note(typed.text)
        if heard:
            for answer in answers[before:size]:
                heard(answer)
        if typed.late or not clean(typed.text):
            if typed.late:
                screen.say("time_up", "bold red")
            return writing
        if any(len(answer) > MAX_ANSWER for answer in answers_in(typed.text)):
            screen.say("too_long", "yellow", limit=MAX_ANSWER)
    if answers[size:]:
        screen.say("too_many", "yellow", words=", ".join(answers[size:]))
    writing.finished_at = writing.drafts[-1][0]
    return writing
