-- What the scripts on a webhook's lease share. A back-off is a lease that no sender holds.
local deliveries, head, log, outbox = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local webhook, errand, sender, seconds = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local sender_field, until_field = webhook .. ' sender', webhook .. ' until'
local is_mine = redis.call('HGET', deliveries, sender_field) == sender

-- Leases go by Redis's clock, which all workers share. The outbox goes by the workers' own.
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6

local function look_again_in(wait)
  redis.call('ZADD', outbox, ARGV[5] + wait, errand)
end

local function lease_to(holder)
  redis.call('HSET', deliveries, sender_field, holder, until_field, now + seconds)
  look_again_in(seconds)
end

