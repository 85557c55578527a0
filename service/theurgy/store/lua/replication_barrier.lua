-- Replicates something, and leaves nothing behind. WAIT covers only what its own connection has
-- written, so after this it covers all that Redis had taken from anyone. The first DEL gets the
-- SET past a Redis that is out of memory.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])
