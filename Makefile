PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
FOLDERS := capture device pipeline replay scenarios
LINKS := build/typecheck
SMART_TURN := build/smart-turn/smart-turn-v3.2-cpu.onnx

.PHONY: setup demo test pytest lint quick links constraints

setup: .venv/.installed links $(SMART_TURN)

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip
	$(BIN)/python -m pip install --constraint constraints.txt --editable '.[dev]'
	@# Reading VRS needs none of the notebook and viewer packages that the aria extra brings.
	$(BIN)/python -m pip install --constraint constraints.txt --no-deps projectaria-tools
	touch $@

# Not every machine that runs the tests can get this model from the hub. Its makers' wheel holds the same file.
$(SMART_TURN): | .venv/.installed
	$(BIN)/python -m pip install --quiet --no-deps --no-compile --upgrade --target $(@D)/wheel pipecat-ai==1.19.0
	mv $(@D)/wheel/pipecat/audio/turn/smart_turn/data/$(@F) $@
	rm -r $(@D)/wheel

# Static tools do not follow setuptools' package-dir, so they get the installed layout as a tree of links.
links:
	@rm -rf $(LINKS) && mkdir -p $(LINKS)/wearbench
	@ln -s $(foreach path,$(wildcard wearbench/*) $(FOLDERS),../../../$(path)) $(LINKS)/wearbench/

demo: setup
	$(BIN)/wearbench demo

test: setup
	@$(MAKE) --no-print-directory --jobs 2 --keep-going --old-file links lint pytest

# Many tests wait on media played in real time, so it takes three workers to keep two cores busy.
pytest:
	$(BIN)/pytest --numprocesses 3 --durations 20

quick: lint
	$(BIN)/pytest --numprocesses 3 -m 'not real'

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd $(LINKS) && $(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache --package wearbench
	cd $(LINKS) && $(BIN)/lint-imports ../../pyproject.toml --no-cache --no-logo

# Record the versions in .venv as the tested ones. Local tags such as +cpu are left to the installer.
constraints:
	{ echo '# The tested versions, on Python 3.11. `make constraints` writes this file.'; \
	  $(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//'; } > constraints.txt
