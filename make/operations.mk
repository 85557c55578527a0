.PHONY: compose-config

COMPOSE_HOME := build/docker-compose
COMPOSE := $(COMPOSE_HOME)/bin/docker-compose

compose-config: $(COMPOSE) ## Validate docker-compose.yml, with no container engine
	THEURGY_API_KEY=unused $(COMPOSE) config --quiet

test-slow: $(COMPOSE)

$(COMPOSE): | .venv/.run
	@echo "Fetching docker-compose from conda-forge. This happens once."
	@$(BIN)/python -c 'import asyncio, rattler; \
		found = asyncio.run(rattler.solve(["conda-forge"], ["docker-compose 5.*"], virtual_packages=rattler.VirtualPackage.detect())); \
		asyncio.run(rattler.install(found, "$(abspath $(COMPOSE_HOME))", show_progress=False))'
