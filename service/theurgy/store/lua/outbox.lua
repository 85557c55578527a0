-- Shared by the scripts that write a table: its shard's keys, and the changes to the shard's outbox.
local outbox, pending, index = unpack(KEYS)
local function change_outbox(changes, time)
  for _, change in ipairs(changes) do
    if change.kind == 'remove' then
      redis.call('ZREM', outbox, change.job)
      redis.call('ZREM', pending, change.job)
    elseif change.kind == 'add_if_absent' then
      if redis.call('ZADD', outbox, 'NX', change.due, change.job) == 1 then notify_relays(outbox) end
    else
      redis.call('ZADD', outbox, change.due, change.job)
      notify_relays(outbox)
      if change.kind == 'add_pending' then redis.call('ZADD', pending, 'NX', time, change.job) end
    end
  end
end
