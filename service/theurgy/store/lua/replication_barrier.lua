-- A write that leaves nothing behind. WAIT covers only its own connection's writes, but replication
-- is in order, so after this one it covers every earlier write by anyone. The first DEL lets the
-- SET through on a Redis that is out of memory.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])
