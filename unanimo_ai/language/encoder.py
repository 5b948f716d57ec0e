"""The sentence encoder: loaded when first needed, each text encoded once."""

import hashlib
import logging
import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.resources import cache_folder
from unanimo_ai.progress import tracked

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CACHE_FORMAT = 1
_BATCH = 512
_REMEMBERED = 250_000

Vectors = NDArray[np.float32]
Model = TypeVar("Model")
log = logging.getLogger("unanimo_ai")


class ModelUnavailable(UnanimoError):
    pass


def fetch_model(name: str, load: Callable[[bool], Model]) -> Model:
    """Load from disk, or else download once. `load` is told whether to stay on disk."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    try:
        if Path(name).is_dir():
            return _quietly(load)
        if isinstance(try_to_load_from_cache(name, "config.json"), str):
            try:
                return _quietly(load)
            except (OSError, ValueError, TypeError):
                log.debug("The copy of %s is incomplete.", name)
        # One short request, because the download itself retries for minutes when there is no network.
        get_hf_file_metadata(hf_hub_url(name, "config.json"), timeout=8)
        log.warning("Downloading %s. This happens once.", name)
        return load(False)
    except Exception as error:  # The hub, its HTTP client and the loaders share no base class.
        cause = str(error).strip().partition("\n")[0][:160] or type(error).__name__
        raise ModelUnavailable(f"The model {name} is not on this machine and could not be had ({cause}).") from error


def _quietly(load: Callable[[bool], Model]) -> Model:
    from transformers.utils import logging as transformers_logging

    transformers_logging.disable_progress_bar()
    transformers_logging.set_verbosity_error()
    try:
        return load(True)
    finally:
        transformers_logging.enable_progress_bar()


class Encoder:
    def __init__(self, name: str = DEFAULT_MODEL) -> None:
        self.name = name
        self.encoded = 0
        """How many texts have gone through the model."""
        self._model: Any = None
        self._failure: ModelUnavailable | None = None
        self._vectors: dict[str, Vectors] = {}
        self._lock = threading.RLock()

    def available(self, notice: str) -> bool:
        """Load the model. If it cannot be had, give the notice once and answer False."""
        with self._lock:
            told = self._failure is not None
            try:
                self.model()
            except ModelUnavailable as error:
                if not told:
                    log.warning("%s %s", notice, error)
                return False
            return True

    def model(self) -> Any:
        with self._lock:
            if self._failure:
                raise self._failure
            if self._model is None:
                try:
                    self._model = fetch_model(self.name, self._load)
                except ModelUnavailable as error:
                    self._failure = error
                    raise
            return self._model

    def _load(self, on_disk: bool) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(self.name, device="cpu", local_files_only=on_disk)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one row a text."""
        with self._lock:
            if len(self._vectors) > _REMEMBERED:
                self.forget()
            new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
            if new:
                self._vectors.update(zip(new, self._run(new, "Encoding"), strict=True))
            return np.array([self._vectors[text] for text in texts], dtype=np.float32)

    def forget(self) -> None:
        self._vectors = {}

    def encode_cached(self, texts: Sequence[str], name: str, description: str) -> Vectors:
        """Like `encode`, through a file in the user's cache. Only texts that the file lacks are encoded."""
        digest = hashlib.sha256(self.name.encode()).hexdigest()[:12]
        path = cache_folder() / f"{name}-{digest}-v{CACHE_FORMAT}.npz"
        known = _read_cache(path)
        new = [text for text in dict.fromkeys(texts) if text not in known]
        if new:
            known.update(zip(new, self._run(new, description).astype(np.float16), strict=True))
            _write_cache(path, {text: known[text] for text in texts})
        return np.array([known[text] for text in texts], dtype=np.float32)

    def _run(self, texts: Sequence[str], description: str) -> Vectors:
        model = self.model()
        # Batches of like length waste no time on padding.
        order = np.argsort([len(text) for text in texts], kind="stable")
        batches = [order[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]
        parts = []
        for batch in tracked(batches, description, quiet=len(batches) < 3):
            with self._lock:
                chunk = [texts[i] for i in batch]
                parts.append(model.encode(chunk, batch_size=128, normalize_embeddings=True, show_progress_bar=False))
                self.encoded += len(chunk)
        return np.concatenate(parts).astype(np.float32)[np.argsort(order)]


def _read_cache(path: Path) -> dict[str, Any]:
    try:
        with np.load(path) as stored:
            return dict(zip(stored["texts"].tobytes().decode().split("\n"), stored["vectors"], strict=True))
    except Exception:  # A missing or damaged cache is simply rebuilt.
        return {}


def _write_cache(path: Path, vectors: dict[str, Any]) -> None:
    draft = path.with_suffix(f".{os.getpid()}.npz")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        texts = np.frombuffer("\n".join(vectors).encode(), dtype=np.uint8)
        np.savez(draft, texts=texts, vectors=np.array(list(vectors.values())))
        draft.replace(path)
    except OSError as error:
        log.warning("Could not write the cache %s: %s", path, error.strerror)


_ENCODERS: dict[str, Encoder] = {}


def shared_encoder(name: str = DEFAULT_MODEL) -> Encoder:
    """One encoder a model, so that judges and bots load it once between them."""
    return _ENCODERS.setdefault(name, Encoder(name))
