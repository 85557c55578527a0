-- Restores a table, on top of its staged log, unless it exists.
local head, log, deliveries = unpack(KEYS, 4)
if redis.call('EXISTS', head) == 1 then
  return redis.call('HGET', head, 'restore') == args.restore_id and 'done' or 'exists'
end
if redis.call('LLEN', log) ~= args.log_length then return 'incomplete' end

for field, value in pairs(args.head) do redis.call('HSET', head, field, value) end
for field, value in pairs(args.deliveries) do redis.call('HSET', deliveries, field, value) end
redis.call('HSET', head, 'restore', args.restore_id)
redis.call('PERSIST', log)
change_outbox(args.outbox, args.time)
redis.call('ZADD', index, args.time, args.table_id)
return 'done'
