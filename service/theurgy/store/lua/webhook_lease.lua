-- Shared by the scripts that take, renew and release a webhook's lease, which lets one sender at a
-- time deliver for it. A back-off is stored as a lease with no sender.
local deliveries, head, log, outbox = unpack(KEYS)
local webhook, sender = args.webhook, args.sender
local sender_field, until_field = webhook .. ' sender', webhook .. ' until'
local is_mine = redis.call('HGET', deliveries, sender_field) == sender

-- Leases go by Redis's clock, which all workers share. The outbox goes by the workers' own.
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6

local function reschedule_in(wait)
  redis.call('ZADD', outbox, args.time + wait, args.job)
end

local function lease_to(holder)
  redis.call('HSET', deliveries, sender_field, holder, until_field, now + args.seconds)
  reschedule_in(args.seconds)
end
