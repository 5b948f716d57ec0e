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
        concepts, themes = len(language.lexicon.concepts), len(language.bank.entries)
        print(f"{language.code}: {concepts} concepts, {themes} themes, {len(language.deck)} cards")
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


@app.command()
def fit(lang: Lang = None, judge: bool = True, bots: bool = True) -> None:
    """Rebuild the parameters in models/ from data/."""
    from unanimo_ai.workshop.fit_bots import fit_bots
    from unanimo_ai.workshop.fit_judge import fit_judge

    for language in _chosen(lang):
        if judge:
            fit_judge(language)
        if bots:
            fit_bots(language)


@app.command()
def cards(judge: bool = True, bots: bool = True) -> None:
    """Measure the models on held-out data, and write the figures in their cards."""
    from unanimo_ai.workshop.cards import bots_figures, judge_figures, write_card

    if judge:
        write_card("judge", [judge_figures(language) for language in _chosen(None)[::-1]])
    if bots:
        write_card("bots", [bots_figures(language) for language in _chosen(None)[::-1]])


if __name__ == "__main__":
    app()
