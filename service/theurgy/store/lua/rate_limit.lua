local function microseconds()
  local clock = redis.call('TIME')
  return clock[1] * 1e6 + clock[2]
end

-- Rate limits (GCRA): a bucket is the time, in microseconds, at which it will be full again.
-- Gives the milliseconds to wait, or 0 having taken `cost` requests from it.
local function charge(key, bucket, interval, burst, cost)
  local now = microseconds()
  local full_at = math.max(tonumber(redis.call('HGET', key, bucket)) or 0, now)
  local wait = full_at + interval - now - interval * burst
  if wait > 0 then return math.ceil(wait / 1000) end
  if cost > 0 then
    full_at = full_at + interval * cost
    -- Kept out of the append-only file, so that a read never waits for the disk, and made with
    -- pcall, so that a Redis which refuses writes can still be read.
    redis.set_repl(redis.REPL_NONE)
    local taken = redis.pcall('HSET', key, bucket, string.format('%.0f', full_at))
    local lasts = math.ceil((full_at - now) / 1000) + 1000
    -- A Redis that is out of memory allows PEXPIRE, and after it any write of the same script.
    if type(taken) == 'number' and redis.call('PTTL', key) < lasts then
      redis.call('PEXPIRE', key, lasts)
    end
    redis.set_repl(redis.REPL_ALL)
  end
  return 0
end
