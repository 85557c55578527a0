-- Removes every key of a table, unless it has been written since `write_id`.
local head = KEYS[4]
local last_write_id = redis.call('HGET', head, 'stamp')
if args.write_id ~= '' and last_write_id and last_write_id ~= args.write_id then return 0 end
redis.call('UNLINK', unpack(KEYS, 4))
redis.call('ZREM', index, args.table_id)
change_outbox(args.outbox)
redis.pcall('PUBLISH', args.channel, '')
return 1
