-- Caches a token's summary, unless the table has been written since. It is not replicated or added
-- to the append-only file. If Redis refuses the write, the summary is just not cached.
local head, summaries = unpack(KEYS)
if redis.call('HGET', head, 'stamp') ~= args.write_id then return end
local stamp = args.write_id .. args.release
redis.set_repl(redis.REPL_NONE)
if redis.call('HGET', summaries, 'stamp') ~= stamp then redis.pcall('DEL', summaries) end
if type(redis.pcall('HSET', summaries, 'stamp', stamp, args.token_hash, args.summary)) == 'number' then
  redis.call('EXPIRE', summaries, args.seconds)
end
