-- The one write path. If the caller's copy of the table is current, none of its idempotency keys
-- has been used and no bucket is empty, its write lands whole. If not, nothing is written, and
-- the reply holds all that the caller needs in order to decide again.
-- In the head, the field `stamp` is the last write's id, and `vault` is the table's secrets.
local head, log, rates, summaries, receipts, receipts_yesterday, receipts_tomorrow = unpack(KEYS, 4)
local write = args.write

local function write_id_of(version)
  return string.sub(redis.call('LINDEX', log, version - 1) or '', 1, 8)
end

local format, last_write_id = unpack(redis.call('HMGET', head, 'format', 'stamp'))
if not format then return 'missing' end
if tonumber(format) > args.format then return 'newer' end
local is_current = last_write_id == args.known_write_id

-- A client that lost the reply sends the script again. The first run left its write id on an
-- entry, or if it added none, among the receipts.
if write and not is_current and (write_id_of(args.known_version + 1) == write.id
    or redis.call('HEXISTS', receipts, write.id) == 1) then
  return 'done'
end

local accepted = is_current
local waits, stored_receipts = {}, {}
for i, bucket in ipairs(args.buckets) do
  waits[i] = charge(rates, bucket, args.interval, args.burst, 1)
  accepted = accepted and waits[i] == 0
end
-- A write is paid for only if it lands, so here its buckets are only looked at.
local costs = write and write.costs or {}
for _, cost in ipairs(costs) do
  waits[#waits + 1] = charge(rates, cost.bucket, cost.interval, cost.burst, 0)
  accepted = accepted and waits[#waits] == 0
end
for i, key in ipairs(args.receipt_keys) do
  stored_receipts[i] = redis.call('HGET', receipts, key)
    or redis.call('HGET', receipts_yesterday, key) or redis.call('HGET', receipts_tomorrow, key) or ''
  accepted = accepted and stored_receipts[i] == ''
end

-- A process that loses a race gets priority for a moment, so a busier one cannot starve it.
if write then
  local now, lasts = math.floor(microseconds() / 1000), write.priority_milliseconds
  local priority_writer, priority_ends, priority_began =
    unpack(redis.call('HMGET', rates, 'priority_writer', 'priority_ends', 'priority_began'))
  -- One that begins in the future is from before the clock stepped back.
  local is_reserved = priority_writer and tonumber(priority_ends) > now
    and (tonumber(priority_began) or 0) <= now
  redis.set_repl(redis.REPL_NONE)
  if is_reserved and priority_writer ~= args.writer then
    accepted = false
  elseif not is_current then
    redis.pcall('HSET', rates, 'priority_writer', args.writer,
      'priority_began', string.format('%.0f', now), 'priority_ends', string.format('%.0f', now + lasts))
    if redis.call('PTTL', rates) < lasts then redis.pcall('PEXPIRE', rates, lasts + 1000) end
  elseif is_reserved then
    -- HSET, not HDEL: a Redis that is out of memory stops only a script that has yet to write.
    redis.pcall('HSET', rates, 'priority_ends', 0)
  end
  redis.set_repl(redis.REPL_ALL)
end

if not accepted then
  if is_current then return {waits, stored_receipts} end
  local fields = redis.call('HMGET', head,
    'format', 'stamp', 'log_revision', 'game', 'vault', 'log_bytes', 'snapshot_version')
  local log_revision, snapshot_version = fields[3] or '', tonumber(fields[7])
  local from, snapshot = args.known_version, ''
  if tonumber(format) < args.format then
    from = 0 -- A migration needs the whole log.
  elseif from == 0 or snapshot_version - from > 20 or log_revision ~= args.known_log_revision
      or write_id_of(from) ~= args.known_entry_write_id then
    from, snapshot = snapshot_version, redis.call('HGET', head, 'snapshot')
  end
  local entries = redis.call('LRANGE', log, from, -1)
  return {waits, stored_receipts, fields, snapshot, entries, write_id_of(from + #entries)}
end
if not write then return 'done' end

redis.call('HSET', head, 'format', args.format, 'stamp', write.id, 'log_bytes', write.log_bytes)
if write.secrets then redis.call('HSET', head, 'vault', write.secrets) end
if write.snapshot then
  redis.call('HSET', head, 'snapshot', write.snapshot, 'snapshot_version', write.version)
end
for _, entry in ipairs(write.entries) do redis.call('RPUSH', log, entry) end
if write.rewritten then
  redis.call('HSET', head, 'log_revision', write.id)
  redis.call('UNLINK', summaries) -- They may quote an entry that is being replaced.
  for _, each in ipairs(write.rewritten) do
    local version, entry = unpack(each)
    redis.call('LSET', log, version - 1, write_id_of(version) .. entry)
  end
end
if #write.entries == 0 then redis.call('HSET', receipts, write.id, '') end
for i = 1, #write.receipts, 2 do redis.call('HSET', receipts, unpack(write.receipts, i, i + 1)) end
if #write.receipts > 0 or #write.entries == 0 then redis.call('EXPIREAT', receipts, write.receipts_expire) end
for _, cost in ipairs(costs) do charge(rates, cost.bucket, cost.interval, math.huge, cost.bytes) end
change_outbox(write.outbox, write.time)
redis.call('ZADD', index, write.time, write.table_id)
-- A user who may not publish must not be told that a write which has landed failed.
redis.pcall('PUBLISH', write.channel, args.notification)
return 'done'
