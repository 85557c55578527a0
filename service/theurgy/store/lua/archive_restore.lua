-- Brings a table back, on top of its staged log, unless it exists.
local head, log, deliveries, outbox, owed, index = unpack(KEYS)
local at = 0
local function arg() at = at + 1; return ARGV[at] end
local table_id, now, restore, log_length = arg(), arg(), arg(), tonumber(arg())

if redis.call('EXISTS', head) == 1 then
  return redis.call('HGET', head, 'restore') == restore and 'done' or 'exists'
end
if redis.call('LLEN', log) ~= log_length then return 'incomplete' end

for _, hash in ipairs({head, deliveries}) do
  for _ = 1, tonumber(arg()) do redis.call('HSET', hash, arg(), arg()) end
end
redis.call('HSET', head, 'restore', restore)
redis.call('PERSIST', log)
while at < #ARGV do
  local change, errand, due = arg(), arg(), arg()
  redis.call('ZADD', outbox, due, errand)
  if change == 'owe' then redis.call('ZADD', owed, now, errand) end
end
redis.call('ZADD', index, now, table_id)
return 'done'
