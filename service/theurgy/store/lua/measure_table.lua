-- The bytes that these keys take, or nothing on a Redis that does not allow MEMORY USAGE.
local total = 0
for _, key in ipairs(KEYS) do
  local used = redis.pcall('MEMORY', 'USAGE', key, 'SAMPLES', 1000)
  if type(used) == 'table' then return false end
  total = total + (used or 0)
end
return total
