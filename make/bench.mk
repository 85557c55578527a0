.PHONY: bench

BENCH_PEER := bench/peer/node_modules/.installed
BENCH_OPTIONS = $(if $(ONLY),--only "$(ONLY)") $(if $(ROUNDS),--rounds "$(ROUNDS)") \
	$(if $(SECONDS),--seconds "$(SECONDS)") $(if $(SCALE),--scale "$(SCALE)") \
	$(if $(FULL),--full "$(FULL)") $(if $(QUICK),--quick "$(QUICK)") \
	$(if $(RECORD),--record "$(RECORD)")

bench: dev $(if $(filter 1,$(QUICK)),,$(BENCH_PEER)) ## Measure beside boardgame.io (ONLY=live,single ROUNDS=3 SECONDS=2 QUICK=1 FULL=1 RECORD=1)
	@$(PIP) --no-deps -r requirements/fast.lock
	@exec $(BIN)/python -m bench $(BENCH_OPTIONS)

$(BENCH_PEER): bench/peer/package.json bench/peer/package-lock.json
	cd bench/peer && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@
