-- A commit's nudge leaves an outbox entry that exists as it is. So the entry is removed only here,
-- in one step with seeing that the log holds nothing more to send.
if not is_mine then return false end
lease_to('')
local sent_version = tonumber(ARGV[6])
if not sent_version or sent_version >= redis.call('LLEN', log) then
  redis.call('ZREM', outbox, errand)
end
return 'released'
