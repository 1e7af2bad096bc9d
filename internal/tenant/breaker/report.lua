-- Takes in a call's result. Returns 'opened', 'closed', 'still open' or ''.
local tripped, open, probe, tried, unknown, streak = unpack(KEYS)
local result, is_probe, name, transfer = ARGV[1], ARGV[2] == '1', ARGV[3], ARGV[4]
local window, min_transfers, open_for = tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7]
local longest_streak = tonumber(ARGV[8])

local held_probe = redis.call('GET', probe) == name
if held_probe then redis.call('DEL', probe) end
if result == 'unused' then return '' end

if redis.call('EXISTS', tripped) == 1 then
  -- Only a probe speaks for the merchant now: any other call began before the trip.
  if is_probe and result == 'answered' then
    redis.call('DEL', tripped, open, probe)
    return 'closed'
  end
  if held_probe then redis.call('SET', open, 1, 'PX', open_for) end
  return 'still open'
end

-- A transfer counts once, by its latest result, so that one player who keeps
-- retrying one bad transfer cannot shut the merchant's other players out.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', tried, now, transfer)
if result == 'unknown' then
  redis.call('ZADD', unknown, now, transfer)
  redis.call('ZADD', streak, now, transfer)
else
  redis.call('ZREM', unknown, transfer)
  redis.call('DEL', streak)
end
for _, key in ipairs({tried, unknown, streak}) do
  redis.call('ZREMRANGEBYSCORE', key, '-inf', now - window)
  redis.call('PEXPIRE', key, window)
end

local count = redis.call('ZCARD', tried)
local half_failed = count >= min_transfers and 2 * redis.call('ZCARD', unknown) >= count
if not half_failed and redis.call('ZCARD', streak) < longest_streak then return '' end
redis.call('SET', tripped, 1)
redis.call('SET', open, 1, 'PX', open_for)
redis.call('DEL', tried, unknown, streak)
return 'opened'
