# Other servers, with which the tests of data folders write and open them.
SERVERS := build/servers
OTHER_SERVERS := $(addprefix $(SERVERS)/,redis-6.2 redis-7.2 redis-8.8 valkey-9.1)

test-slow: $(OTHER_SERVERS:%=%/bin/redis-server)

$(SERVERS)/%/bin/redis-server: | .venv/.run
	$(call from_conda_forge,$(subst -,-server ,$*).*,$(SERVERS)/$*)
