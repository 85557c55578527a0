.PHONY: fuzz

fuzz: dev ## Fuzz every operation and the importer at length (FUZZ_EXAMPLES=100 FUZZ_SEED=random)
	@seed=$${FUZZ_SEED:-$$$$}; echo "FUZZ_SEED=$$seed"; \
	FUZZ_SEED=$$seed FUZZ_EXAMPLES=$${FUZZ_EXAMPLES:-100} $(PYTEST) -n 2 -rP -m slow tests/fuzz
