-- Call it after adding a job to an outbox or bringing one forward: see store/outbox_watch.py.
-- A user who may not publish must not be told that a write which has landed failed.
local function notify_relays(outbox)
  redis.pcall('PUBLISH', 'theurgy:notice:' .. outbox, '')
end
