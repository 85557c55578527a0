.PHONY: chaos chaos-sentinel chaos-cluster

chaos: dev ## Play 50 tables through 210 faults, and check that nothing was lost (CHAOS=--help)
	$(BIN)/python -m chaos $(CHAOS)

chaos-sentinel: dev ## The same on Redis Sentinel, with planned and unplanned failovers
	$(BIN)/python -m chaos --store sentinel $(CHAOS)

chaos-cluster: dev ## The same on a Redis Cluster, with failovers and slot migrations
	$(BIN)/python -m chaos --store cluster $(CHAOS)
