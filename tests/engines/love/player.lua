-- Tries the calls of the exported player that the manual's lines do not use.
local sheet = require("awkward.hero")

-- Updates of a sixtieth of a second end a hold of three ticks on the third, in every lap.
local hero = sheet.new("there and back")
for _ = 1, 1000 do
  hero:update(0.54)
end
for _, index in ipairs({ 1, 1, 2 }) do
  hero:update(1 / 60)
  assert(hero.index == index)
end

hero:play("there and back")
assert(hero.index == 2)
hero:restart()
assert(hero.index == 1)

-- A wrong name is reported at the game's own line, with the names that exist.
for _, mistake in ipairs({
  function() sheet.new("fly") end,
  function() hero:play("fly") end,
  function() hero:restart("fly") end,
}) do
  local _, message = pcall(mistake)
  assert(message:find("player%.lua:%d+: there is no clip named fly; the clips are 1, .*walk"), message)
end

hero:play([[say "hi" \ 'x']])
hero:update(0.184)
assert(not hero.finished)
hero:update(0.001)
assert(hero.finished and hero.index == 3)

-- A clip that an event starts gets the rest of the update.
hero:play("walk")
function hero.on_event() hero:play("1") end
hero:update(0.06)
assert(hero.clip == "1" and hero.index == 2)

local function picture(...)
  local canvas, place = love.graphics.newCanvas(80, 80), { ... }
  love.graphics.origin()
  canvas:renderTo(function() hero:draw(unpack(place)) end)
  return canvas:newImageData()
end
local plain, flipped = picture(40, 40), picture(40, 40, 0, -1)
assert(plain:getString() ~= flipped:getString())
for y = 0, 79 do
  for x = 0, 79 do
    assert(plain:getPixel(x, y) == flipped:getPixel(79 - x, y))
  end
end

assert(require("large").clips.c2999.steps[8].boxes[1].height == 4)

-- The timing works where there is no LÖVE.
local bare = setfenv(love.filesystem.load("awkward/hero.lua"), setmetatable({ love = false }, { __index = _G }))()
assert(bare.new("walk"):update(0.33) == 8)
