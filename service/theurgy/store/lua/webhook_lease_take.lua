local format = redis.call('HGET', head, 'format')
if not format then
  redis.call('ZREM', outbox, args.job)
  return false
end
if tonumber(format) > args.format then return false end

local left = (tonumber(redis.call('HGET', deliveries, until_field)) or 0) - now
if left > 0 and not is_mine then
  reschedule_in(left)
  notify_relays(outbox)
  return false
end
lease_to(sender)
return redis.call('HGET', deliveries, webhook) or ''
