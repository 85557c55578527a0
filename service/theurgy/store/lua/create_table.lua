-- Brings a table into being, on top of any staged log, unless its idempotency key has been used.
local head, log, outbox, owed, index, founding = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5], KEYS[6]
local at = 0
local function arg() at = at + 1; return ARGV[at] end
local table_id, now, stamp, receipt, last_entry, version = arg(), arg(), arg(), arg(), arg(), tonumber(arg())

if redis.call('EXISTS', head) == 1 then
  if redis.call('HGET', head, 'founding_stamp') == stamp then return {'done'} end
  return {'exists'}
end
local earlier = founding and redis.call('GET', founding)
if earlier then
  redis.call('UNLINK', log)
  return {'repeat', earlier}
end
if redis.call('LLEN', log) ~= version - 1 then return {'incomplete'} end

redis.call('HSET', head, 'stamp', stamp, 'founding_stamp', stamp, 'founding', founding or '',
  'snapshot_version', version, 'format', arg(), 'game', arg(), 'log_bytes', arg(),
  'vault', arg(), 'snapshot', arg())
redis.call('RPUSH', log, last_entry)
redis.call('PERSIST', log)
if founding then redis.call('SET', founding, receipt, 'EX', 86400) end
for _ = 1, tonumber(arg()) do
  local change, errand, due = arg(), arg(), arg()
  redis.call('ZADD', outbox, due, errand)
  if change == 'owe' then redis.call('ZADD', owed, now, errand) end
end
redis.call('ZADD', index, now, table_id)
return {'done'}
