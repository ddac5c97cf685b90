-- Plays the example game, and sends to descriptor 3 a record of each update, and then the picture
-- that shows it. LABELS names the linker's list of addresses. It ends when nobody is reading.
local out = assert(io.open("/dev/fd/3", "wb"))
local machine = manager.machine
local is_nes = machine.system.name == "nes"
local memory = machine.devices[is_nes and ":maincpu" or ":u7"].spaces["program"]

local GROUND = 176

local at = {}
for line in io.lines(os.getenv("LABELS")) do
    local address, name = line:match("al (%x+) %.(.*)")
    at[name] = tonumber(address, 16)
end

local function word(low, high)
    return memory:read_u8(low) | memory:read_u8(high) << 8
end

-- A record is a count and then words: the buttons, each event and box in the order that the player
-- gave them, each character's clip, step and place, and the score.
local found, records, updates = {}, {}, 0

local function finish_record()
    local words = { memory:read_u8(at._buttons), table.unpack(found) }
    for who = 0, 2 do
        words[#words + 1] = memory:read_u8(at.fk_clip + who)
        words[#words + 1] = memory:read_u8(at.fk_step + who)
        words[#words + 1] = word(at.fk_x_lo + who, at.fk_x_hi + who)
        words[#words + 1] = word(at.fk_y_lo + who, at.fk_y_hi + who)
    end
    words[#words + 1] = memory:read_u8(at._score)
    records[#records + 1] = string.pack("=" .. ("I2"):rep(1 + #words), #words, table.unpack(words))
end

local function watch(first, last, callback)
    return memory:install_write_tap(first, last, "game", callback)
end

-- A global, or the taps would be collected.
taps = {
    watch(at._buttons, at._buttons, function() found = {} end),
    watch(at.fk_events, at.fk_events + 7, function(_, event) found[#found + 1] = event end),
    watch(at.fk_box + 7, at.fk_box + 7, function(_, last)
        for edge = at.fk_box, at.fk_box + 4, 2 do
            found[#found + 1] = word(edge, edge + 1)
        end
        found[#found + 1] = memory:read_u8(at.fk_box + 6) | last << 8
    end),
    -- A 6502 that adds to a byte first writes the old value back.
    watch(at._frames, at._frames, function(_, frames)
        local is_running = word(at.fk_y_lo + 2, at.fk_y_hi + 2) == GROUND
        if is_running and frames == (updates + 1) % 256 then
            updates = updates + 1
            finish_record()
        end
    end),
}

local function hold(name, down)
    for tag, port in pairs(machine.ioport.ports) do
        for label, field in pairs(port.fields) do
            if tag:find(is_nes and "ctrl1" or "joy2") and label:find(name) then
                field:set_value(down and 1 or 0)
            end
        end
    end
end

local frame, waited = 0, 0
emu.register_frame_done(function()
    frame = frame + 1
    if not is_nes and frame == 200 then
        machine.natkeyboard:post("RUN\n")
    end
    hold("Right$", updates % 440 >= 10 and updates % 440 < 190)
    hold("Left$", updates % 440 >= 200)
    hold(is_nes and " A$" or "Button 1$", updates % 37 == 30)

    -- An update is shown in the next frame, whose pixels MAME gives one frame later.
    waited = waited + (updates > 0 and 1 or 0)
    if waited > 2 then
        local pixels, width, height = machine.screens:at(1):pixels()
        local record = table.remove(records, 1) or string.pack("=I2", 0)
        if not (out:write(record, string.pack("=i4i4", width, height), pixels) and out:flush()) then
            os.exit(0)
        end
    end
end)
