-- The workloads in Lua, tuned: library functions in locals, counters in place of #, coroutines for waits,
-- and a grid of cells for neighbours.
-- Usage: lua peer.lua WORKLOAD ENTITIES TICKS. Prints seconds and the last entity's result.
local workload, count, ticks = arg[1], tonumber(arg[2]), tonumber(arg[3])
local abs, cos, floor, sin, sqrt = math.abs, math.cos, math.floor, math.sin, math.sqrt
local atan2 = math.atan2 or math.atan
local concat, find, sub, upper = table.concat, string.find, string.sub, string.upper
local yield = coroutine.yield
local has_new_table, new_table = pcall(require, "table.new") -- LuaJIT's
if not has_new_table then new_table = function() return {} end end

local frame = 0
local start, tick = {}, {}

local CHANT = "the wind and the rain and the sun over the hill by the sea"

local function split(text, separator)
  local parts, n, from = new_table(16, 0), 0, 1
  repeat
    local at = find(text, separator, from, true)
    n = n + 1
    parts[n] = sub(text, from, at and at - 1 or -1)
    from = at and at + 1
  until not at
  return parts, n
end

function tick.strings(e)
  local words, word_count = split(CHANT .. " unit" .. e.k .. " at" .. frame % 7, " ")
  local seen = {}
  for i = 1, word_count do
    local word = words[i]
    seen[word] = (seen[word] or 0) + 1
  end
  local labels, n = {}, 0
  for word, uses in pairs(seen) do
    if uses > 1 or sub(word, 1, 4) == "unit" then
      n = n + 1
      labels[n] = upper(word) .. "=" .. uses
    end
  end
  e.result = e.result + #concat(labels, ",") + seen.the
end

local KINDS = 64

function start.maps(e)
  e.names, e.stock = {}, {}
  for i = 0, KINDS - 1 do e.names[i + 1] = "item" .. i end
end

function tick.maps(e)
  local names, stock, offset = e.names, e.stock, e.k + frame
  for i = 0, 39 do
    local name = names[(i * 7 + offset) % KINDS + 1]
    local held = stock[name]
    if not held then stock[name] = 1 elseif held >= 9 then stock[name] = nil else stock[name] = held + 1 end
  end
  local total = 0
  for _, held in pairs(stock) do total = total + held end
  e.result = e.result + total
end

local SIZE = 40

function tick.sorting(e)
  local items, seed = new_table(SIZE, 0), e.k + frame
  for i = 1, SIZE do
    seed = (seed * 75 + 74) % 65537
    items[i] = seed
  end
  for i = 2, SIZE do
    local item, j = items[i], i
    while j > 1 and items[j - 1] > item do
      items[j] = items[j - 1]
      j = j - 1
    end
    items[j] = item
  end
  e.result = e.result + items[SIZE / 2 + 1] - items[1]
end

local SIDE = 16
local CELLS = SIDE * SIDE

-- Cell 0 is a corner, which no search reaches, so these arrays can start at 1.
function start.flood(e)
  e.open = {}
  for cell = 1, CELLS - 1 do
    local x = cell % SIDE
    local inside = x > 0 and x < SIDE - 1 and cell > SIDE and cell < CELLS - SIDE
    e.open[cell] = inside and (cell * cell + e.k) % 11 ~= 3
  end
end

function tick.flood(e)
  local open, depth = e.open, new_table(CELLS, 0)
  for cell = 1, CELLS do depth[cell] = -1 end
  local ways, origin = {1, -1, SIDE, -SIDE}, SIDE * 8 + 1 + frame % 14
  local queue, head, tail = {origin}, 0, 1
  depth[origin] = 0
  while head < tail do
    head = head + 1
    local cell = queue[head]
    for i = 1, 4 do
      local next = cell + ways[i]
      if open[next] and depth[next] < 0 then
        depth[next] = depth[cell] + 1
        tail = tail + 1
        queue[tail] = next
      end
    end
  end
  e.result = e.result + head + depth[queue[head]]
end

local REST, CHASE, STRIKE = 1, 2, 3

function start.states(e) e.state, e.energy, e.gap = REST, 0, 6 + e.k % 9 end

-- As in Wander, a state that is declared further down also handles the tick that led to it.
function tick.states(e)
  if e.state == REST then
    e.energy = e.energy + 2
    if e.energy >= 10 + e.k % 7 then e.state = CHASE end
  end
  if e.state == CHASE then
    e.gap, e.energy = e.gap - 1, e.energy - 0.5
    if e.gap <= 0 then e.state, e.result = STRIKE, e.result + e.energy + 1 end
  end
  if e.state == STRIKE then
    e.energy = e.energy - 3
    if e.energy <= 0 then e.state, e.gap = REST, 6 + e.k % 9 end
  end
end

function tick.trig(e)
  local x, y, angle, phase = 0, 0, e.k * 0.1 + frame * 0.01, frame * 0.05
  for joint = 0, 49 do
    angle = angle + 0.3 * sin(joint * 0.2 + phase)
    x, y = x + cos(angle), y + sin(angle)
  end
  e.result = e.result + (abs(atan2(y, x)) + sqrt(x * x + y * y))
end

-- A coroutine yields the frames that it sleeps, and is not resumed before they have passed.
function start.waits(e)
  e.sleep = 0
  e.resume = coroutine.wrap(function()
    local shots = 0
    while true do
      for _ = 1, 3 do
        shots = shots + 1
        e.result = e.result + shots
        yield(1 + e.k % 3)
      end
      local ready = frame + 4
      while frame < ready do yield(1) end
    end
  end)
end

function tick.waits(e)
  local left = e.sleep - 1
  e.sleep = left > 0 and left or e.resume()
end

local RADIUS, ROW, MARGIN = 4.1, 40, 6 -- a cell is as wide as the radius
local grid = {}
for cell = 1, ROW * ROW do grid[cell] = {} end

local function place(e)
  local cell = (floor(e.z / RADIUS) + MARGIN) * ROW + floor(e.x / RADIUS) + MARGIN
  if cell == e.cell then return end
  local old, new = grid[e.cell], grid[cell]
  if old then
    local last = old[#old]
    old[e.slot], last.slot = last, e.slot
    old[#old] = nil
  end
  e.cell, e.slot = cell, #new + 1
  new[e.slot] = e
end

local function within(e)
  local found, n, x, y, z = {}, 0, e.x, e.y, e.z
  for row = e.cell - ROW, e.cell + ROW, ROW do
    for cell = row - 1, row + 1 do
      local others = grid[cell]
      for i = 1, #others do
        local other = others[i]
        local dx, dy, dz = other.x - x, other.y - y, other.z - z
        if dx * dx + dy * dy + dz * dz <= RADIUS * RADIUS and other ~= e then
          n = n + 1
          found[n] = other
        end
      end
    end
  end
  return found
end

local function nearest(e)
  local closest, least, x, y, z = nil, RADIUS * RADIUS, e.x, e.y, e.z
  for row = e.cell - ROW, e.cell + ROW, ROW do
    for cell = row - 1, row + 1 do
      local others = grid[cell]
      for i = 1, #others do
        local other = others[i]
        local dx, dy, dz = other.x - x, other.y - y, other.z - z
        local square = dx * dx + dy * dy + dz * dz
        if square < least and other ~= e then closest, least = other, square end
      end
    end
  end
  return closest, least
end

function start.neighbours(e)
  e.x, e.y, e.z, e.pace, e.cell = e.k * 37 % 101, 0, e.k * 53 % 97, 0.125 * (1 + e.k % 3), 0
  place(e)
end

function tick.neighbours(e)
  if frame % 40 == 0 then e.pace = -e.pace end
  e.x = e.x + e.pace
  place(e)
  if frame > 0 then
    e.result = e.result + #within(e)
    local closest, square = nearest(e)
    if closest then e.result = e.result + sqrt(square) end
  end
end

local entities = {}
for k = 0, count - 1 do
  entities[k + 1] = {k = k, result = 0, tick = tick[workload]}
  if start[workload] then start[workload](entities[k + 1]) end
end

local function run(n)
  for _ = 1, n do
    for i = 1, count do
      local e = entities[i]
      e.tick(e)
    end
    frame = frame + 1
  end
end

run(1)
local began = os.clock()
run(ticks)
print(string.format("%.6f %.17g", os.clock() - began, entities[count].result))
