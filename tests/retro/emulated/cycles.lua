-- Times the calls that cycles.s or cycles.asm marks, and sends the longest tick and draw to descriptor 3.
local out = assert(io.open("/dev/fd/3", "w"))
local machine = manager.machine
local is_nes = machine.system.name == "nes"
local CLOCK, MARK_CYCLES = is_nes and 21477272 / 12 or 3500000, is_nes and 4 or 13
local began, longest = 0, { 0, 0 }

-- A global, or the tap would be collected.
tap = machine.devices[":maincpu"].spaces["program"]:install_write_tap(0x0700, 0x0703, "marks",
    function(address)
        local mark, now = address - 0x0700, machine.time:as_double() * CLOCK
        if mark == 0 then
            began = now
        elseif mark < 3 then
            longest[mark] = math.max(longest[mark], math.floor(now - began + 0.5) - MARK_CYCLES)
        else
            out:write(longest[1], " ", longest[2], "\n")
            out:close()
            os.exit(0)
        end
    end)
