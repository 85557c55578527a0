-- Creates a table, on top of any staged log, unless its idempotency key has been used.
local head, log, creation = unpack(KEYS, 4)
local write = args.write
if redis.call('EXISTS', head) == 1 then
  return {redis.call('HGET', head, 'founding_stamp') == write.id and 'done' or 'exists'}
end
local earlier_receipt = creation and redis.call('GET', creation)
if earlier_receipt then
  redis.call('UNLINK', log)
  return {'repeat', earlier_receipt}
end
if redis.call('LLEN', log) ~= write.version - 1 then return {'incomplete'} end

redis.call('HSET', head, 'stamp', write.id, 'founding_stamp', write.id, 'founding', creation or '',
  'snapshot_version', write.version, 'format', args.format, 'game', args.game,
  'log_bytes', write.log_bytes, 'vault', write.secrets or '', 'snapshot', write.snapshot or '')
redis.call('RPUSH', log, write.entries[1])
redis.call('PERSIST', log)
if creation then redis.call('SET', creation, args.receipt, 'EX', 86400) end
change_outbox(write.outbox, write.time)
redis.call('ZADD', index, write.time, write.table_id)
return {'done'}
