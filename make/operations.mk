.PHONY: compose-config

COMPOSE_HOME := build/docker-compose
COMPOSE := $(COMPOSE_HOME)/bin/docker-compose

compose-config: $(COMPOSE) ## Validate docker-compose.yml, with no container engine
	THEURGY_API_KEY=unused REDIS_PASSWORD=unused $(COMPOSE) config --quiet

test-slow: $(COMPOSE)

$(COMPOSE): | .venv/.run
	$(call from_conda_forge,docker-compose 5.*,$(COMPOSE_HOME))
