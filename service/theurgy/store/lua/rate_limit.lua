local function microseconds()
  local clock = redis.call('TIME')
  return clock[1] * 1e6 + clock[2]
end

-- Rate limits (leaky buckets). A bucket stores its level, as the microseconds that it takes to drain,
-- and the time of that level. Storing only the time at which it is empty would break if the clock stepped.
-- Returns the milliseconds to wait, or 0 after adding `cost` units to the bucket.
local function charge(key, bucket, interval, burst, cost)
  local now = microseconds()
  local level, since = string.match(redis.call('HGET', key, bucket) or '', '(%d+) (%d+)')
  local elapsed = since and now - since or 0
  level = math.max((level or 0) - math.max(elapsed, 0), 0)
  local wait = math.max(level + interval - interval * burst, 0)
  if wait == 0 then level = level + interval * cost end
  if elapsed < 0 or (wait == 0 and cost > 0) then
    -- Kept out of the append-only file, so that a read never waits for the disk, and made with
    -- pcall, so that a Redis which refuses writes can still be read.
    redis.set_repl(redis.REPL_NONE)
    local reply = redis.pcall('HSET', key, bucket, string.format('%.0f %.0f', level, now))
    local ttl = math.ceil(level / 1000) + 1000
    -- Only if the HSET worked: a Redis that is out of memory allows PEXPIRE, and would then
    -- allow every later write of this script.
    if type(reply) == 'number' and redis.call('PTTL', key) < ttl then
      redis.call('PEXPIRE', key, ttl)
    end
    redis.set_repl(redis.REPL_ALL)
  end
  return math.ceil(wait / 1000)
end
