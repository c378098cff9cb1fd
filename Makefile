PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: book test lab accept bench pdf lint

book: $(READY)
	$(BIN)/jupyter-book build .

test: $(READY)
	$(BIN)/pytest

lab: $(READY)
	$(BIN)/jupyter lab

accept: $(READY)
	$(BIN)/python -m driftguard accept

pdf: book
	$(BIN)/python -m booksite.pdf

bench: $(READY)
	$(BIN)/python -m benchmarks

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(READY): requirements.txt
	@$(PYTHON) tools/make_venv.py
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
