if not is_mine then return false end
redis.call('HSET', deliveries, webhook, ARGV[6])
lease_to(sender)
return 'kept'
