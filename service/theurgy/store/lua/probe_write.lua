-- A write, for the sake of learning whether Redis takes one.
return redis.call('SET', KEYS[1], 1, 'EX', 5)
