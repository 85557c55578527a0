-- Takes the errands that are due, and leaves them in the outbox with a later time: only the
-- commit that finishes an errand removes it.
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 200)
for _, errand in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], errand) end
return due
