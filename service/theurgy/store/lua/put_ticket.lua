-- Stores or renews a stream ticket, whose value starts with its expiry, and drops some stale ones.
local tickets, head = KEYS[1], KEYS[2]
if redis.call('EXISTS', head) == 0 then return 0 end
redis.call('HSET', tickets, args.hash, args.value)
local sample = redis.call('HRANDFIELD', tickets, 4, 'WITHVALUES')
for i = 1, #sample, 2 do
  if tonumber(string.match(sample[i + 1], '^%d+')) < args.now then
    redis.call('HDEL', tickets, sample[i])
  end
end
redis.call('EXPIRE', tickets, args.ttl)
return 1
