.PHONY: chaos chaos-cluster

chaos: dev ## Play 50 tables through 210 faults, and check that nothing was lost (CHAOS=--help)
	$(BIN)/python -m chaos $(CHAOS)

chaos-cluster: dev ## The same on a Redis Cluster, with failovers and slot migrations
	$(BIN)/python -m chaos --cluster $(CHAOS)
