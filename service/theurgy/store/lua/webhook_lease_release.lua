-- Ends the lease. A commit does not touch a webhook's outbox entry if there is one already, so the entry
-- is removed only here, atomically with checking that the log has nothing more to send.
if not is_mine then return false end
lease_to('')
if not args.sent_version or args.sent_version >= redis.call('LLEN', log) then
  redis.call('ZREM', outbox, args.job)
else
  notify_relays(outbox)
end
return 'released'
