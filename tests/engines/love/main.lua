-- Runs the manual's lines once for each shot of plans.lua, and saves what they drew and heard.

local function to_json(data)
  if type(data) == "string" then
    return '"' .. data:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(data) ~= "table" then
    return tostring(data)
  end
  local items = {}
  for key, value in pairs(data) do
    items[#items + 1] = to_json(tostring(type(key) == "number" and key - 1 or key)) .. ":" .. to_json(value)
  end
  return "{" .. table.concat(items, ",") .. "}"
end

local function save(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local function shoot(folder, shot)
  local player, heard = nil, {}
  local game = { CLIP = shot.clip, love = {} }
  function game.print(name, values)
    heard[#heard + 1] = { name = name, values = values }
  end
  function game.require(name)
    return { new = function(clip)
      player = require(folder .. "." .. name).new(clip)
      return player
    end }
  end
  setfenv(love.filesystem.load("manual.lua"), game)()

  -- The updates are uneven, and some are longer than a step.
  local left = shot.ms
  while left > 0 do
    local ms = math.min(left, love.math.random(0, 150))
    game.love.update(ms / 1000)
    left = left - ms
  end

  -- The picture lands in its cell only if the character has moved as far as it should.
  love.graphics.origin()
  love.graphics.translate(shot.x - 100 - shot.moved[1], shot.y - 100 - shot.moved[2])
  game.love.draw()
  return player.step, heard
end

function love.load()
  love.math.setRandomSeed(1)
  love.graphics.setDefaultFilter("nearest")
  for _, plan in ipairs(require("plans")) do
    local canvas = love.graphics.newCanvas(plan.width, plan.height)
    local steps, heard = {}, {}
    canvas:renderTo(function()
      love.graphics.clear(0x60 / 255, 0x70 / 255, 0x80 / 255)
      for i, shot in ipairs(plan.shots) do steps[i], heard[i] = shoot(plan.name, shot) end
    end)
    save(plan.name .. "/pixels", canvas:newImageData():getString())
    save(plan.name .. "/seen.json", to_json({ steps = steps, heard = heard }))
  end
  require("player")
  love.event.quit()
end
