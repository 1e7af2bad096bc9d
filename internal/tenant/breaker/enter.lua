-- Returns the state.
local tripped, open, probe = KEYS[1], KEYS[2], KEYS[3]
local name, probe_life = ARGV[1], ARGV[2]

if redis.call('EXISTS', tripped) == 0 then return 0 end
if redis.call('EXISTS', open) == 1 then return 3 end
if redis.call('EXISTS', probe) == 1 then return 2 end
if name ~= '' then redis.call('SET', probe, name, 'PX', probe_life) end
return 1
