"""One kit for each language and rule, warmed in the background."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

from unanimo_ai.game.rules import Rule
from unanimo_ai.judge.grouping import group_answers
from unanimo_ai.table.kit import Kit
from unanimo_ai.web.threads import in_thread

# No lexicon has these, so judging them loads the dictionary and the encoder.
_STRANGE_WORDS = ("zorglubinette", "zorglubinete", "grand xylomancien")


class Kits:
    def __init__(self, kit: Kit) -> None:
        """`kit` has the command's options. Its files are in its language, and tables in another go without."""
        self.default = kit
        self._kits = {(kit.lang, kit.rule): kit}
        self._jobs: dict[Hashable, Future[None]] = {}

    def get(self, lang: str, rule: Rule) -> Kit:
        if (lang, rule) not in self._kits:
            kit = replace(self.default, rule=rule)
            if lang != kit.lang:
                kit = replace(kit, lang=lang, calibration=None, lexicon=None, rulings=None, norms=None)
            self._kits[lang, rule] = kit
        return self._kits[lang, rule]

    def check_files(self) -> None:
        """So that a bad file stops the command, not a game."""
        kit = self.get(self.default.lang, Rule.EXPERTS)
        if kit.calibration or kit.lexicon or kit.rulings or kit.norms:
            _ = kit.judge, kit.crowd

    def ready(self, lang: str, rule: Rule) -> Future[None]:
        """Ready for our deck. The encoder loads after that, while people write."""
        kit = self.get(lang, rule)

        def warm() -> None:
            theme = kit.language.deck[0].theme
            _ = kit.judge
            with suppress(Exception):  # A round that needs the bots will report it, and do without.
                kit.crowd.forecast(theme)
            in_thread(lambda: group_answers(kit.judge, theme, _STRANGE_WORDS))

        return self._once((lang, rule), warm)

    def ready_to_guess(self, lang: str) -> Future[None]:
        """Ready for a theme that the bank lacks. The first time on a machine, this encodes the whole bank."""
        language = self.get(lang, self.default.rule).language

        def warm() -> None:
            from unanimo_ai.bots.inference.guesser import Guesser
            from unanimo_ai.language.encoder import Encoder, shared_encoder

            # An encoder of its own fills the cache, leaving the shared one to the other tables' judges.
            if shared_encoder().available(language.say("notice.offline")):
                _ = Guesser(language, Encoder()).embeddings

        return self._once(lang, warm)

    def _once(self, key: Hashable, work: Callable[[], None]) -> Future[None]:
        job = self._jobs.get(key)
        if job is None or (job.done() and job.exception()):
            job = self._jobs[key] = in_thread(work)
        return job
