# `make` builds the starter grimoire, `make app` opens it in the app, and `make test` checks the code.
# Each sets up .venv first.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: grimoire app site test test-site test-firefox bench bench-site vsix clean

grimoire: .venv/installed
	$(BIN)/m6spell build content -o build

app: .venv/installed
	$(BIN)/m6spell app

# Needs Node 20 or later.
site: .venv/installed
	$(BIN)/python -m tools.site build/site

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -n auto

SITE_TESTS ?= tests/site
test-site: site .venv/installed-dev
	M6SPELL_SITE=build/site $(BIN)/pytest $(SITE_TESTS)

# The pinned Playwright sends a command that Firefox 157 does not know, so this uses an older one.
FIREFOX ?= firefox
test-firefox: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --upgrade --target .venv/firefox playwright==1.62.0
	FIREFOX="$(FIREFOX)" PYTHONPATH=.venv/firefox $(BIN)/python -m pytest -m browser tests/output/html

bench: .venv/installed-dev
	$(BIN)/python -m tools.bench $(ARGS)
	$(if $(ARGS),,$(MAKE) bench-site)

bench-site: site .venv/installed-dev
	$(BIN)/python -m tools.site.bench build/site $(ARGS)

# Needs Node 20 or later.
vsix:
	cd editors/vscode && npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	cp LICENSE editors/vscode/
	cd editors/vscode && npx vsce package --allow-missing-repository -o ../../build/m6spell.vsix

clean:
	rm -rf .venv build/* build/.m6spell-cache

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e ".[dev]"
	touch $@
