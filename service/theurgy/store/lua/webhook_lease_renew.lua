if not is_mine then return false end
redis.call('HSET', deliveries, webhook, args.progress)
lease_to(sender)
return 'renewed'
