-- A revoked key's record stays, so that restoring an older backup cannot bring the key back.
for digest, record in pairs(args.live) do redis.call('HSETNX', KEYS[1], digest, record) end
for digest, record in pairs(args.revoked) do redis.call('HSET', KEYS[1], digest, record) end
return 1
