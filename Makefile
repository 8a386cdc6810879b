PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
KUHN := docs/examples/kuhn_poker
PROTOS := $(shell find proto -name '*.proto')

.PHONY: ladder test lint proto bench constraints

# Play the bundled bots.
ladder: .venv/installed
	$(BIN)/facedown ladder

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto

# Regenerate the Python messages after changing a .proto file.
proto: .venv/installed-dev
	$(BIN)/python -m grpc_tools.protoc -Iproto --python_out=clients/python --pyi_out=clients/python $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -I$(KUHN) --python_out=$(KUHN) kuhn_poker/kuhn.proto

# `make bench ACPC=folder` times an ACPC dealer that has been built there too.
bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.speed $(if $(ACPC),"$(ACPC)")

constraints: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate pyproject.toml --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]' --editable $(KUHN)
	touch $@ .venv/installed
