"""A researcher's own class, named by its import path."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from unanimo_ai.errors import UnanimoError


def load_object(path: str) -> Any:
    """From "package.module:Name" or "folder/file.py:Name". Modules in the current folder are found too."""
    module, _, name = path.rpartition(":" if ":" in path else ".")
    if not module or not name:
        raise UnanimoError(f'"{path}" is not an import path such as my_module:MyClass.')
    folder = Path(module).resolve().parent if module.endswith(".py") else Path.cwd()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        return getattr(importlib.import_module(Path(module).stem if module.endswith(".py") else module), name)
    except Exception as error:  # Importing runs the user's code, which may raise anything.
        raise UnanimoError(f"Cannot load {path}: {type(error).__name__}: {error}") from error


def load_instance(path: str) -> Any:
    """Like `load_object`; a class is called with no arguments."""
    found = load_object(path)
    return guarded(path, found) if isinstance(found, type) else found


def guarded(name: str, call: Callable[..., Any], *arguments: object) -> Any:
    """Run a user's code, turning whatever it raises into an error that names it."""
    try:
        return call(*arguments)
    except UnanimoError:
        raise
    except Exception as error:
        raise UnanimoError(f"{name} failed: {type(error).__name__}: {error}") from error
