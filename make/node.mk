NPM := npm --prefix clients --silent
NODE_MODULES := clients/node_modules/.installed
TS_CLIENT := clients/typescript/dist/index.js
GECKODRIVER := build/geckodriver/bin/geckodriver

.PHONY: web test-node node-lint node-check node-tests test-browser test-webkit picture

$(NODE_MODULES): clients/package-lock.json
	npm --prefix clients ci --ignore-scripts --loglevel error
	@touch $@

$(TS_CLIENT): $(NODE_MODULES) openapi.yaml clients/typescript/generate.js $(filter-out %/openapi.ts,$(wildcard clients/typescript/src/*.ts))
	$(NPM) run build --workspace typescript

web: $(TS_CLIENT) ## Rebuild the committed web table, Foundry module and Owlbear extension (needs Node)
	$(NPM) run bundle --workspace web
	@node clients/foundry/served.js
	@node clients/owlbear/served.js

test-node: dev $(TS_CLIENT) ## Check and test the TypeScript clients (needs Node)
	@$(MAKE) --no-print-directory --jobs 2 node-lint node-check node-tests

node-lint:
	$(NPM) run lint

node-check:
	$(NPM) run check

node-tests:
	$(NPM) test
	$(PYTEST) -m node

test-browser: dev $(TS_CLIENT) $(GECKODRIVER) ## Play in Chromium and Firefox, which must be on PATH (needs Node)
	$(PYTEST) -n 2 -m browser

picture: dev ## Play a game in Chromium, and take the README's picture of it
	PICTURE=docs/images/table.png $(PYTEST) -m browser tests/clients/web/test_picture.py

test-webkit: dev ## Play in WebKit (on Debian, needs webkit2gtk-driver, xvfb and xauth)
	xvfb-run --auto-servernum $(PYTEST) -m webkit

$(GECKODRIVER): | .venv/.run
	$(call from_conda_forge,geckodriver 0.37.*,build/geckodriver)
