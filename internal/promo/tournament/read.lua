-- Returns a player's place (0 for none), then the leaders' members and scores. Returns nil for a ranking that is not whole.
-- KEYS: as for apply.lua. ARGV: the uid, and how many leaders.
local ranking, members = KEYS[1], KEYS[2]
if redis.call('HGET', members, 'whole') ~= '1' or redis.call('ZCARD', ranking) ~= redis.call('HLEN', members) - 2 then
  return nil
end
local member = redis.call('HGET', members, ARGV[1])
local reply = redis.call('ZRANGE', ranking, 0, ARGV[2] - 1, 'WITHSCORES')
table.insert(reply, 1, tostring(member and redis.call('ZRANK', ranking, member) + 1 or 0))
return reply
