-- Adds to the log of a table that does not exist yet. It expires unless the table is created.
local log, head = unpack(KEYS)
if redis.call('EXISTS', head) == 1 then return 0 end
-- EXISTS comes first, since after any DEL a Redis that is out of memory would allow the RPUSH.
if args.length == 0 and redis.call('EXISTS', log) == 1 then redis.call('DEL', log) end
if redis.call('LLEN', log) == args.length then
  redis.call('RPUSH', log, unpack(args.entries))
  redis.call('EXPIRE', log, 3600)
end
return redis.call('LLEN', log)
