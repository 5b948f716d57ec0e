from importlib.util import find_spec
from typing import Annotated

import typer

from unanimo_ai.cli import options as o
from unanimo_ai.errors import UnanimoError
from unanimo_ai.game.rules import Rule


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="P", help="The port to listen on; 0 takes a free one.")
    ] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the local network join.")] = False,
    lang: o.Lang = "fr",
    rule: o.RuleOption = Rule.EXPERTS,
    seed: Annotated[int | None, typer.Option(help="Gives every table the same cards and bots.")] = None,
    memory: Annotated[bool, typer.Option("--memory/--no-memory", help="Learn from this group's games.")] = True,
    group: o.Group = "default",
    strictness: o.StrictnessOption = o.Strictness.DEFAULT,
    calibration: o.CalibrationFile = None,
    lexicon: o.LexiconFile = None,
    rulings: o.RulingsFile = None,
    entailment: o.Entailment = False,
    norms: o.NormsFile = None,
    llm_url: o.LlmUrl = None,
    llm_model: o.LlmModel = None,
    llm_timeout: o.LlmTimeout = 20,
) -> None:
    """Open a web table that friends join from their phones.

    --lang and --rule are what the host's form starts with.
    """
    kit = o.kit_from(locals())
    if missing := [name for name in ("fastapi", "uvicorn", "psutil", "segno") if not find_spec(name)]:
        raise UnanimoError(
            f'The web table needs {", ".join(missing)}: run `make serve`, or `pip install ".[serve]"` in the project.'
        )
    from unanimo_ai.text import checked_name
    from unanimo_ai.web import server
    from unanimo_ai.web.dealer import House
    from unanimo_ai.web.hall import Hall
    from unanimo_ai.web.keeper import QueuedStore
    from unanimo_ai.web.kits import Kits

    house = House(Kits(kit), QueuedStore(), checked_name(group) if memory else None, seed)
    house.kits.check_files()
    with server.listen(port, lan=lan) as listener:
        server.serve(Hall(house), listener, lan=lan)
