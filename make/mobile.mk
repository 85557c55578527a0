.PHONY: mobile test-generators mobile-check

GENERATOR_VERSION := 7.26.0
GENERATOR_HOME := build/openapi-generator-$(GENERATOR_VERSION)
GENERATOR := $(GENERATOR_HOME)/openapi_generator_cli/openapi-generator.jar
PYTHON_GENERATOR := build/openapi-python-client/.installed
OTHER_GENERATORS := $(PYTHON_GENERATOR) clients/node_modules/.installed

mobile: $(foreach language,kotlin swift dart,build/mobile/$(language)/README.md) ## Generate Kotlin, Swift and Dart clients in build/mobile (needs Java)

test-generators: dev mobile $(OTHER_GENERATORS) ## Play through generated Dart, Python and TypeScript clients, and check the Swift one
	$(PYTEST) -m generators -k 'not kotlin'

mobile-check: dev mobile $(OTHER_GENERATORS) ## The same, and compile and play through the Kotlin one (slow; needs npm)
	$(PYTEST) -m generators

build/mobile/dart/README.md: $(wildcard clients/mobile/dart-templates/*)

$(GENERATOR): | .venv/.run
	@echo "Fetching openapi-generator. This happens once."
	@$(PIP) --no-deps --upgrade --target $(GENERATOR_HOME) openapi-generator-cli==$(GENERATOR_VERSION)

$(PYTHON_GENERATOR): requirements/generators.lock | .venv/.run
	@rm -rf $(@D)
	@$(PIP) --no-deps --no-compile --target $(@D) -r $<
	@touch $@

# The folder goes first, or the model of a schema that was renamed would stay behind.
build/mobile/%/README.md: clients/mobile/%.yaml openapi.yaml $(GENERATOR)
	@java -version 2>/dev/null || { echo "openapi-generator needs Java 11 or later on PATH." >&2; exit 1; }
	@rm -rf $(@D)
	@java -XX:TieredStopAtLevel=1 -Dlog.level=warn -jar $(GENERATOR) generate --config $< \
		--input-spec openapi.yaml --output $(@D) --global-property apiTests=false,modelTests=false >$(dir $(GENERATOR))$*.log 2>&1 \
		|| { cat $(dir $(GENERATOR))$*.log; rm -rf $(@D); exit 1; }
	@echo "Generated $(@D)"
