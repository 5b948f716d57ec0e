from importlib.util import find_spec

from unanimo_ai.errors import UnanimoError

_EXTRAS = {
    "parquet": ("pyarrow", "Parquet files need"),
    "cluster": ("distributed", "A cluster needs"),
    "rl": ("pettingzoo", "The environment needs"),
    "plots": ("matplotlib", "Plots need"),
}


def require(extra: str) -> None:
    module, who = _EXTRAS[extra]
    if not find_spec(module):
        raise UnanimoError(f'{who} {module}: run `pip install ".[{extra}]"` in the project.')
