-- Adds to the log of a table that does not exist yet. It expires unless the table is founded.
local log, head, length = KEYS[1], KEYS[2], tonumber(ARGV[1])
if redis.call('EXISTS', head) == 1 then return 0 end
-- Even a DEL of nothing would let the RPUSH past a Redis that is out of memory.
if length == 0 and redis.call('EXISTS', log) == 1 then redis.call('DEL', log) end
if redis.call('LLEN', log) == length then
  redis.call('RPUSH', log, unpack(ARGV, 2))
  redis.call('EXPIRE', log, 3600)
end
return redis.call('LLEN', log)
