-- A table at one moment. Its log only ever grows, so the length stands for the entries.
local head, log, deliveries = KEYS[1], KEYS[2], KEYS[3]
return {redis.call('HGETALL', head), redis.call('LLEN', log), redis.call('HGETALL', deliveries)}
