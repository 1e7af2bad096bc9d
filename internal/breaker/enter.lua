-- Returns the state, and for how many milliseconds it stays open.
local tripped, open, probe = KEYS[1], KEYS[2], KEYS[3]
local name, probe_life = ARGV[1], ARGV[2]

if redis.call('EXISTS', tripped) == 0 then return {0, 0} end
local remaining = redis.call('PTTL', open)
if remaining > 0 then return {3, remaining} end
if redis.call('EXISTS', probe) == 1 then return {2, 0} end
if name ~= '' then redis.call('SET', probe, name, 'PX', probe_life) end
return {1, 0}
