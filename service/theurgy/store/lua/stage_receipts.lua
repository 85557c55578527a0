-- Adds receipts to a table that is yet to be restored.
local receipts, head = unpack(KEYS)
if redis.call('EXISTS', head) == 1 then return 0 end
for i = 1, #args.receipts, 2 do redis.call('HSET', receipts, unpack(args.receipts, i, i + 1)) end
return redis.call('EXPIREAT', receipts, args.expire)
