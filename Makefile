PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
KUHN := docs/examples/kuhn_poker
PROTOS := $(shell find proto -name '*.proto')
# Generated code needs a protobuf as new as its compiler's, and a bot's packages may hold protobuf
# back. This compiler's is 4.25.1, which referee/bots/build/python_packages.py asks for.
OLDEST_PROTOC := $(BIN)/uv tool run --quiet --python '>=3.11,<3.13' --from grpcio-tools==1.62.3 python -m grpc_tools.protoc

.PHONY: ladder test test-all lint proto bench constraints

# Play the bundled bots.
ladder: .venv/installed
	$(BIN)/facedown ladder

test: .venv/installed-dev
	$(PYTEST) -m "not tools"

# Adds the tests that need a browser, another toolchain, a cluster, git's history or the package index.
test-all: test
	$(PYTEST) -m tools

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto

# Regenerate the Python messages after changing a .proto file.
proto: .venv/installed-dev
	$(OLDEST_PROTOC) -Iproto --python_out=clients/python $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -Iproto --pyi_out=clients/python $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -I$(KUHN) --python_out=$(KUHN) kuhn_poker/kuhn.proto

# `make bench ACPC=folder` times an ACPC dealer that has been built there too.
bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.speed $(if $(ACPC),"$(ACPC)")

constraints: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate pyproject.toml --output-file constraints.txt

# A venv whose making failed has a Python and no pip, so only this mark shows that it is whole.
.venv/made:
	$(PYTHON) -m venv .venv
	touch $@

.venv/installed: pyproject.toml constraints.txt | .venv/made
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/made
	$(INSTALL) --editable '.[dev]' --editable $(KUHN)
	touch $@ .venv/installed
