-- Tests whether Redis accepts writes.
return redis.call('SET', KEYS[1], 1, 'EX', 5)
