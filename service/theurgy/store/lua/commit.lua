-- The one write path. If the caller's copy of the table is current, none of its idempotency keys
-- has been used and no bucket is empty, its write lands whole. If not, nothing is written, and
-- the reply holds all that the caller needs in order to decide again.
local head, log, rates, receipts, outbox, owed, index =
  KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[7], KEYS[8], KEYS[9]
local at = 0
local function arg() at = at + 1; return ARGV[at] end

local format, known_stamp, known_version, known_anchor = tonumber(arg()), arg(), tonumber(arg()), arg()
local stamp, writer, turn_lasts = arg(), arg(), tonumber(arg())
local writing = stamp ~= ''

local function stamp_of(version)
  return string.sub(redis.call('LINDEX', log, version - 1) or '', 1, 8)
end

local stored = redis.call('HMGET', head, 'format', 'stamp')
if not stored[1] then return {'missing'} end
if tonumber(stored[1]) > format then return {'newer'} end
local current = stored[2] == known_stamp

-- A client that lost the reply sends the script again. The first run left its stamp on an entry,
-- or if it added none, among the receipts.
if writing and not current and (stamp_of(known_version + 1) == stamp
    or redis.call('HEXISTS', receipts, stamp) == 1) then
  return {'done'}
end

local clear = current
local waits, found = {}, {}
local interval, burst = tonumber(arg()), tonumber(arg())
for i = 1, tonumber(arg()) do
  waits[i] = charge(rates, arg(), interval, burst, 1)
  clear = clear and waits[i] == 0
end
for i = 1, tonumber(arg()) do
  local key = arg()
  found[i] = redis.call('HGET', receipts, key) or redis.call('HGET', KEYS[5], key)
    or redis.call('HGET', KEYS[6], key) or ''
  clear = clear and found[i] == ''
end

-- A process that loses a race has the next turn, so a busier one cannot starve it.
if writing then
  local clock = redis.call('TIME')
  local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
  local turn = redis.call('HMGET', rates, 'turn', 'turn_ends')
  local taken = turn[1] and tonumber(turn[2]) > now
  redis.set_repl(redis.REPL_NONE)
  if taken and turn[1] ~= writer then
    clear = false
  elseif not current then
    redis.pcall('HSET', rates, 'turn', writer, 'turn_ends', string.format('%.0f', now + turn_lasts))
    if redis.call('PTTL', rates) < turn_lasts then redis.pcall('PEXPIRE', rates, turn_lasts + 1000) end
  elseif taken then
    -- HSET, not HDEL: a Redis that is out of memory stops only a script that has yet to write.
    redis.pcall('HSET', rates, 'turn_ends', 0)
  end
  redis.set_repl(redis.REPL_ALL)
end

if not clear then
  if current then return {'current', waits, found} end
  local rest = redis.call('HMGET', head, 'game', 'vault', 'log_bytes', 'snapshot_version')
  local from, snapshot = known_version, ''
  local snapshot_version = tonumber(rest[4])
  if from == 0 or snapshot_version - from > 20 or stamp_of(from) ~= known_anchor then
    from, snapshot = snapshot_version, redis.call('HGET', head, 'snapshot')
  end
  local entries = redis.call('LRANGE', log, from, -1)
  return {'behind', waits, found, stored[2], stamp_of(from + #entries), rest[1], rest[2], rest[3],
    rest[4], snapshot, entries}
end
if not writing then return {'done'} end

local table_id, channel, now = arg(), arg(), arg()
local log_bytes, vault, snapshot, snapshot_version, receipts_expire = arg(), arg(), arg(), arg(), arg()
redis.call('HSET', head, 'stamp', stamp, 'log_bytes', log_bytes)
if vault ~= '' then redis.call('HSET', head, 'vault', vault) end
if snapshot ~= '' then
  redis.call('HSET', head, 'format', format, 'snapshot', snapshot, 'snapshot_version', snapshot_version)
end
local entry_count = tonumber(arg())
for _ = 1, entry_count do redis.call('RPUSH', log, arg()) end
if entry_count == 0 then redis.call('HSET', receipts, stamp, '') end

local receipt_count = tonumber(arg())
for _ = 1, receipt_count do redis.call('HSET', receipts, arg(), arg()) end
if receipt_count > 0 or entry_count == 0 then redis.call('EXPIREAT', receipts, receipts_expire) end

for _ = 1, tonumber(arg()) do
  local change, errand, due = arg(), arg(), arg()
  if change == 'clear' then
    redis.call('ZREM', outbox, errand)
    redis.call('ZREM', owed, errand)
  elseif change == 'nudge' then
    redis.call('ZADD', outbox, 'NX', due, errand)
  else
    redis.call('ZADD', outbox, due, errand)
    if change == 'owe' then redis.call('ZADD', owed, 'NX', now, errand) end
  end
end
redis.call('ZADD', index, now, table_id)
-- A user who may not publish must not be told that a write which has landed failed.
redis.pcall('PUBLISH', channel, stamp)
return {'done'}
