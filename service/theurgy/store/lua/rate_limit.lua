local function microseconds()
  local clock = redis.call('TIME')
  return clock[1] * 1e6 + clock[2]
end

-- Rate limits (leaky buckets). A bucket holds its level, as the microseconds that it takes to
-- drain, and when that was. A moment at which it is drained would not survive a step of the clock.
-- Gives the milliseconds to wait, or 0 having added `cost` units to it.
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
    local taken = redis.pcall('HSET', key, bucket, string.format('%.0f %.0f', level, now))
    local lasts = math.ceil(level / 1000) + 1000
    -- A Redis that is out of memory allows PEXPIRE, and after it any write of the same script.
    if type(taken) == 'number' and redis.call('PTTL', key) < lasts then
      redis.call('PEXPIRE', key, lasts)
    end
    redis.set_repl(redis.REPL_ALL)
  end
  return math.ceil(wait / 1000)
end
