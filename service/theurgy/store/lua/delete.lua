-- Removes every key of a table, unless it has been written since the caller read it.
local outbox, owed, index, head = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local stamp = redis.call('HGET', head, 'stamp')
if stamp and stamp ~= ARGV[1] then return 0 end
redis.call('UNLINK', unpack(KEYS, 4))
redis.call('ZREM', index, ARGV[2])
for i = 4, #ARGV do
  redis.call('ZREM', outbox, ARGV[i])
  redis.call('ZREM', owed, ARGV[i])
end
redis.pcall('PUBLISH', ARGV[3], '')
return 1
