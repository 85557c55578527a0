local format = redis.call('HGET', head, 'format')
if not format then
  redis.call('ZREM', outbox, errand)
  return false
end
if tonumber(format) > tonumber(ARGV[6]) then return false end

local left = (tonumber(redis.call('HGET', deliveries, until_field)) or 0) - now
if left > 0 and not is_mine then
  look_again_in(left)
  return false
end
lease_to(sender)
return redis.call('HGET', deliveries, webhook) or ''
