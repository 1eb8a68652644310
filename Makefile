# The first Python here that wearbench supports. To choose one: make demo PYTHON=python3.14
IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
PYTHON ?= $(shell for one in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$one $(IS_SUPPORTED) 2>/dev/null && echo $$one && break; done)
VENV ?= .venv
SCRIPTS := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := "$(abspath $(SCRIPTS))"
PIP := $(BIN)/python -m pip install --quiet
# The tested versions are those for Python 3.11. Any other Python gets what pip resolves.
PINS = $(shell $(BIN)/python -c 'import sys; sys.version_info[:2] == (3, 11) and print("--constraint constraints.txt")')
FOLDERS := capture device pipeline replay scenarios
LINKS := build/typecheck
SMART_TURN := build/smart-turn/smart-turn-v3.2-cpu.onnx

.PHONY: setup demo test pytest lint quick newest links commands constraints

demo: $(VENV)/.installed
	$(BIN)/wearbench demo

test: setup
	@$(MAKE) --no-print-directory --jobs 2 --keep-going --old-file links lint pytest

setup: $(VENV)/.installed-dev links $(SMART_TURN)

$(SCRIPTS)/pip:
	@$(or $(PYTHON),false) $(IS_SUPPORTED) || \
	  { echo 'wearbench needs Python 3.11 to 3.14. Install one, and name it: make demo PYTHON=python3.14' >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(PIP) --upgrade pip

$(VENV)/.installed: pyproject.toml constraints.txt | $(SCRIPTS)/pip
	$(PIP) $(PINS) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(SCRIPTS)/pip
	$(PIP) $(PINS) --editable '.[dev]'
	@# Reading VRS needs none of the notebook and viewer packages that the aria extra brings.
	$(PIP) $(PINS) --no-deps 'projectaria-tools; python_version < "3.13" and sys_platform != "win32"'
	@touch $@ $(VENV)/.installed

# Not every machine that runs the tests can get this model from the hub. Its makers' wheel holds the same file.
$(SMART_TURN): | $(VENV)/.installed-dev
	$(PIP) --no-deps --no-compile --upgrade --target $(@D)/wheel pipecat-ai==1.19.0
	mv $(@D)/wheel/pipecat/audio/turn/smart_turn/data/$(@F) $@
	rm -r $(@D)/wheel

# Static tools do not follow setuptools' package-dir, so they get the installed layout as a tree of links.
links:
	@rm -rf $(LINKS) && mkdir -p $(LINKS)/wearbench
	@cd $(LINKS)/wearbench && ln -s $(addprefix ../../../,$(wildcard wearbench/*) $(FOLDERS)) .

# Many tests wait on media played in real time, so it takes three workers to keep two cores busy.
pytest:
	$(BIN)/pytest --numprocesses 3 --durations 20

quick: lint
	$(BIN)/pytest --numprocesses 3 -m 'not real'

# The tests that lean hardest on other libraries. What those deprecate today, they drop in a later release.
newest: $(VENV)/.installed-dev
	$(BIN)/pytest -W error::DeprecationWarning -W error::FutureWarning @tests/newest.txt

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd $(LINKS) && $(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache --package wearbench
	cd $(LINKS) && $(BIN)/lint-imports ../../pyproject.toml --no-cache --no-logo

commands: $(VENV)/.installed
	PYTHONUTF8=1 $(BIN)/python docs/write_commands.py > docs/commands.md

# Record the versions in .venv as the tested ones. Local tags such as +cpu are left to the installer.
constraints:
	{ echo '# The tested versions, on Python 3.11. `make constraints` writes this file.'; \
	  $(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//'; } > constraints.txt
