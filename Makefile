PYTHON ?= python3
BIN := .venv/bin
# PyPI's torch for Linux brings several GB of CUDA libraries that this project never uses.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: play serve install test lint notebooks data models

play: .venv/.core
	@$(BIN)/unanimo play $(ARGS)

serve: .venv/.serve
	@$(BIN)/unanimo serve $(ARGS)

install: .venv/.core

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/.dev
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter nbconvert --to notebook --execute --output-dir build/notebooks notebooks/*.ipynb

data: .venv/.core
	$(BIN)/python -m unanimo_ai.workshop check

models: .venv/.core
	$(BIN)/python -m unanimo_ai.workshop fit
	$(BIN)/python -m unanimo_ai.workshop cards

.venv/.torch:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@$(BIN)/python scripts/install_torch.py $(TORCH_INDEX) </dev/null
	@touch $@

.venv/.core: .venv/.torch pyproject.toml
	$(BIN)/pip install --quiet --editable . </dev/null
	@touch $@

.venv/.serve .venv/.dev: .venv/.torch pyproject.toml
	$(BIN)/pip install --quiet --editable ".[$(@F:.%=%)]" </dev/null
	@touch $@ .venv/.core
