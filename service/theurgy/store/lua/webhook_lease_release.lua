-- A commit leaves a webhook's outbox entry as it is, if it exists. So the entry is removed only here,
-- in one step with seeing that the log holds nothing more to send.
if not is_mine then return false end
lease_to('')
if not args.sent_version or args.sent_version >= redis.call('LLEN', log) then
  redis.call('ZREM', outbox, args.job)
else
  notify_relays(outbox)
end
return 'released'
