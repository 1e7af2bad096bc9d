-- Applies changed entries to a ranking that is at the expected version, and returns its version.
-- KEYS: the sorted set; a hash of each uid's member, with "version" and "whole".
-- ARGV: the expected version, the new one, whether that is whole, a lifetime, then uid, score, member for each entry.
local ranking, members = KEYS[1], KEYS[2]

-- If Redis has evicted one of the two, the other is of no use.
if redis.call('ZCARD', ranking) ~= math.max(redis.call('HLEN', members) - 2, 0) then
  redis.call('DEL', ranking, members)
end
local version = redis.call('HGET', members, 'version') or '0'
if version ~= ARGV[1] then
  return tonumber(version)
end

for i = 5, #ARGV, 3 do
  local uid, score, member = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local old = redis.call('HGET', members, uid)
  if old then
    redis.call('ZREM', ranking, old)
    redis.call('HDEL', members, uid)
  end
  if score ~= '0' then
    redis.call('ZADD', ranking, score, member)
    redis.call('HSET', members, uid, member)
  end
end
redis.call('HSET', members, 'version', ARGV[2])
redis.call('HSETNX', members, 'whole', '0')
if ARGV[3] == '1' then
  redis.call('HSET', members, 'whole', '1')
end
redis.call('EXPIRE', ranking, ARGV[4])
redis.call('EXPIRE', members, ARGV[4])
return tonumber(ARGV[2])
