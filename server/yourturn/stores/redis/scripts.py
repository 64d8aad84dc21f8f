"""The scripts that read and change a room.

A full or read-only server refuses a "#!lua" script before it starts, never halfway.
"""

# Gives the seconds that the room has left, then its fields: all, or all but its logs and history.
READ = """#!lua flags=no-writes
local room, with_past = KEYS[1], ARGV[1] == '1'
local kind = redis.call('TYPE', room).ok
-- Something else under a room's key is a damaged room, and no failure of the store.
if kind ~= 'hash' and kind ~= 'none' then return {redis.call('TTL', room), {'version', ''}} end
if with_past then return {redis.call('TTL', room), redis.call('HGETALL', room)} end
local fields = {}
local function get(name)
  local value = redis.call('HGET', room, name)
  if value then
    table.insert(fields, name)
    table.insert(fields, value)
  end
end
local function words(name) return (redis.call('HGET', room, name) or ''):gmatch('%S+') end
for _, name in ipairs({'version', 'snapshot', 'due_at', 'due:calendar'}) do get(name) end
for part in words('parts') do get('part:' .. part) end
for round in words('rounds') do
  for _, kind in ipairs({'version:', 'state:', 'due:'}) do get(kind .. round) end
end
return {redis.call('TTL', room), fields}
"""

# Takes a lifetime, then names and values. Gives 0 if the code is taken.
ADD = """#!lua
local room = KEYS[1]
if redis.call('EXISTS', room) == 1 then return 0 end
for i = 2, #ARGV, 2 do redis.call('HSET', room, ARGV[i], ARGV[i + 1]) end
redis.call('EXPIRE', room, ARGV[1])
return 1
"""

STALE, WRITTEN, OLD_LAYOUT = 0, 1, 2

# For each room it takes the steps of `commits.py`, and last the database's number and the node's
# id. For each it gives one of the numbers above, or the text of an error.
COMMIT = rf"""#!lua
local database, me = ARGV[#ARGV - 1], ARGV[#ARGV]
local room
local function get(field) return redis.call('HGET', room, field) end
local function set(field, value) redis.call('HSET', room, field, value) end

-- A step that gives a number ends the commit. Those that may do so come before any that writes.
local steps = {{set = set}}
function steps.expect(field, value)
  if (get(field) or '0') ~= value then return {STALE} end
end
function steps.need_layout()
  if not get('layout') then return {OLD_LAYOUT} end
end
function steps.drop_old_logs()
  for _, field in ipairs(redis.call('HKEYS', room)) do
    if field:find('^log:') or field:find('^packed') or field == 'to_pack' then
      steps.delete(field)
    end
  end
end
function steps.delete(field) redis.call('HDEL', room, field) end
function steps.replace(field, value)
  if get(field) then set(field, value) end
end
function steps.raise(field, number)
  if tonumber(number) > (tonumber(get(field)) or -1) then set(field, number) end
end
function steps.list(field, word)
  local words = get(field) or ''
  if not (' ' .. words):find(' ' .. word .. ' ', 1, true) then set(field, words .. word .. ' ') end
end
function steps.unlist(field, word)
  local words = ' ' .. (get(field) or '')
  local first, last = words:find(' ' .. word .. ' ', 1, true)
  if first then set(field, words:sub(2, first) .. words:sub(last + 1)) end
end
function steps.append(round, entry)
  set('entry:' .. round .. ':' .. redis.call('HINCRBY', room, 'entries:' .. round, 1) - 1, entry)
end
function steps.keep(_, seconds) redis.call('EXPIRE', room, seconds) end

-- Presence counts too, since the writer's own subscription may be on a server that was demoted.
local function others_listen(channel, own_subscriptions)
  local presence = get('presence')
  for node in pairs(presence and cmsgpack.unpack(presence) or {{}}) do
    if node ~= me then return true end
  end
  return redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2] ~= tonumber(own_subscriptions)
end

local function commit(request)
  local own_subscriptions, notified_bytes, start = request:match('^(%d) (%d+)\n()')
  local channel = room .. ':' .. database
  local must_publish = others_listen(channel, own_subscriptions)
  for step, field, value in request:sub(start):gmatch('([^\n]*)\n([^\n]*)\n([^\n]*)\n') do
    local outcome = steps[step](field, value)
    if outcome then return outcome end
  end
  if must_publish then
    local change = request:sub(start, start + notified_bytes - 1)
    redis.pcall('SPUBLISH', channel, 'v3 ' .. me .. '\n' .. change)
  end
  return {WRITTEN}
end

local outcomes = {{}}
for i, key in ipairs(KEYS) do
  room = key
  -- One damaged room must not fail the others.
  local _, outcome = pcall(commit, ARGV[i])
  outcomes[i] = type(outcome) == 'table' and outcome.err or outcome
end
return outcomes
"""

DELETE = """#!lua flags=allow-oom
local existed = redis.call('UNLINK', KEYS[1])
redis.pcall('SPUBLISH', ARGV[1], '0 deleted')
return existed
"""

# For each room it takes a presence, and last the database's number, the node's id and a lifetime.
# It runs on a full server too, where people can still look at their game.
ANNOUNCE = """#!lua flags=allow-oom
local database, me, lifetime = ARGV[#ARGV - 2], ARGV[#ARGV - 1], ARGV[#ARGV]
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6

local function announce(room, presence)
  local version, rounds, packed = unpack(redis.call('HMGET', room, 'version', 'rounds', 'presence'))
  if not version then return {0, {}, {}} end
  local living, elsewhere, before = {}, {}, ''
  for node, entry in pairs(packed and cmsgpack.unpack(packed) or {}) do
    if entry.lapses > now and node == me then
      before = entry.presence
    elseif entry.lapses > now then
      living[node] = entry
      table.insert(elsewhere, entry.presence)
    end
  end
  if presence ~= '' then living[me] = {presence = presence, lapses = now + lifetime} end
  if presence ~= '' or before ~= '' then
    redis.call('HSET', room, 'presence', cmsgpack.pack(living))
  end
  if presence ~= before then redis.pcall('SPUBLISH', room .. ':' .. database, '0 ' .. me) end
  local round_versions = {}
  for round in (rounds or ''):gmatch('%d+') do
    local round_version = tonumber(redis.call('HGET', room, 'version:' .. round)) or 0
    table.insert(round_versions, {tonumber(round), round_version})
  end
  return {tonumber(version) or 0, round_versions, elsewhere}
end

local replies = {}
for i, room in ipairs(KEYS) do replies[i] = announce(room, ARGV[i]) end
return replies
"""

SECONDS_LEFT = """#!lua flags=no-writes
local seconds = {}
for i, room in ipairs(KEYS) do seconds[i] = redis.call('TTL', room) end
return seconds
"""

# Writes nothing, but is refused whenever a script that may write would be.
PROBE = """#!lua
return 1
"""

# Gives the format that was there, and never lowers it.
MARK = """#!lua flags=allow-oom
local found = tonumber(redis.call('GET', KEYS[1])) or 0
if found < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
return found
"""
