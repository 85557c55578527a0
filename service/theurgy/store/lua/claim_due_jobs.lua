-- Takes the jobs that are due, and leaves them in the outbox with a later time: only the
-- commit that finishes a job removes it.
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', args.now, 'LIMIT', 0, 200)
for _, job in ipairs(due) do redis.call('ZADD', KEYS[1], args.again, job) end
return due
