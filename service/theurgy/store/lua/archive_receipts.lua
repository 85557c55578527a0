-- Adds receipts to a table that is yet to be restored.
local receipts, head = KEYS[1], KEYS[2]
if redis.call('EXISTS', head) == 1 then return 0 end
for i = 2, #ARGV, 2 do redis.call('HSET', receipts, ARGV[i], ARGV[i + 1]) end
return redis.call('EXPIREAT', receipts, ARGV[1])
