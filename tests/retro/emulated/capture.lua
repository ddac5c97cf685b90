-- Sends each video frame to descriptor 3: a width, a height and the pixels, all 32 bits. It ends
-- when nobody is reading. KEYS is typed once the machine has started, and then any tape is played.
local out = assert(io.open("/dev/fd/3", "wb"))
local keys = os.getenv("KEYS")
local machine = manager.machine
local frame = 0

emu.register_frame_done(function()
    frame = frame + 1
    if keys ~= "" and frame == 200 then
        machine.natkeyboard:post(keys .. "\n")
    end
    if keys:find("LOAD") and frame == 350 then
        machine.cassettes:at(1):play()
    end
    local pixels, width, height = machine.screens:at(1):pixels()
    if not (out:write(string.pack("=i4i4", width, height), pixels) and out:flush()) then
        os.exit(0)
    end
end)
