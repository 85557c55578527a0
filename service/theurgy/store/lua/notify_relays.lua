-- Call it after adding a job to an outbox or bringing one forward: see store/outbox_watch.py.
-- pcall keeps a stored write from being reported as failed, if the Redis user may not publish.
local function notify_relays(outbox)
  redis.pcall('PUBLISH', 'theurgy:notice:' .. outbox, '')
end
