"""python -m unanimo_ai.workshop --help"""

from typing import Annotated

import typer

from unanimo_ai.language.language import Language, load_language
from unanimo_ai.language.resources import languages
from unanimo_ai.workshop.bank_checks import bank_faults
from unanimo_ai.workshop.lexicon_checks import lexicon_faults

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
Lang = Annotated[str | None, typer.Option(help="One language only.")]


def _chosen(lang: str | None) -> list[Language]:
    return [load_language(code) for code in ([lang] if lang else languages())]


@app.command()
def check(lang: Lang = None) -> None:
    """List the faults of the lexicon, the bank and the deck."""
    faults = 0
    for language in _chosen(lang):
        for part, found in (("lexicon", lexicon_faults(language)), ("bank", bank_faults(language))):
            for fault in dict.fromkeys(found):
                print(f"{language.code}/{part}/{fault}")
                faults += 1
        print(
            f"{language.code}: {len(language.lexicon.concepts)} concepts, {len(language.bank.entries)} themes, {len(language.deck)} cards"
        )
    raise typer.Exit(1 if faults else 0)


@app.command()
def uncovered(lang: Lang = None, times: int = 3) -> None:
    """List the bank's answers that the lexicon lacks, commonest first."""
    from unanimo_ai.workshop.review import uncovered_answers

    for language in _chosen(lang):
        for answer, count in uncovered_answers(language, times):
            print(f"{count}\t{answer}")


@app.command()
def unlinked(lang: Lang = None, most: int = 500, entailment: bool = True) -> None:
    """List close words that no concept links, for review."""
    from unanimo_ai.workshop.review import unlinked_pairs

    for language in _chosen(lang):
        for score, a, b in unlinked_pairs(language, most, entailment=entailment):
            print(f"{score:.2f}\t{a}\t{b}")


if __name__ == "__main__":
    app()
