.PHONY: foundry owlbear run-owlbear foundry-types

SERVICE ?= http://127.0.0.1:$(PORT)
FOUNDRY_DATA ?= build/foundry
OWLBEAR_DIR ?= build/owlbear
OWLBEAR_PORT ?= 8001

foundry: $(TS_CLIENT) ## Build the Foundry VTT module for SERVICE, in FOUNDRY_DATA/modules (needs Node)
	@node clients/foundry/bundle.js "$(subst ~/,$(HOME)/,$(FOUNDRY_DATA))/modules/theurgy" "$(SERVICE)"

owlbear: $(TS_CLIENT) ## Build the Owlbear Rodeo extension for SERVICE, in build/owlbear (needs Node)
	@node clients/owlbear/bundle.js "$(SERVICE)" "$(OWLBEAR_DIR)"

run-owlbear: $(TS_CLIENT) ## Build that extension, and serve it (OWLBEAR_PORT=8001)
	@exec node clients/owlbear/bundle.js "$(SERVICE)" "$(OWLBEAR_DIR)" $(OWLBEAR_PORT)

# ESLint and tsc both read Foundry's types, and may run at once.
node-lint node-check: foundry-types

foundry-types:
	@node clients/foundry/fetch-types.js
