-- A table at one moment. The caller reads the log itself, a page at a time, up to this length.
local head, log, deliveries = KEYS[1], KEYS[2], KEYS[3]
return {redis.call('HGETALL', head), redis.call('LLEN', log), redis.call('HGETALL', deliveries)}
