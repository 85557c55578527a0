-- A token's cached summary. One that was cached since the last write proves that the token is valid,
-- so its seat is charged. Otherwise the reply is the table's secrets, for the caller to check the token.
local head, rates, summaries = unpack(KEYS)
local format, last_write_id = unpack(redis.call('HMGET', head, 'format', 'stamp'))
if not format then return {'missing'} end
if tonumber(format) > args.format then return {'newer'} end
local cached_stamp, summary = unpack(redis.call('HMGET', summaries, 'stamp', args.token_hash))
if not summary or cached_stamp ~= last_write_id .. args.release then
  if tonumber(format) < args.format then return {'older'} end
  return {'secrets', redis.call('HGET', head, 'vault')}
end
local wait = args.bucket and charge(rates, args.bucket, args.interval, args.burst, 1) or 0
return wait > 0 and {'wait', wait} or {'summary', summary}
