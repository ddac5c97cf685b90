-- Sends what a Z80 writes to port $00FF to descriptor 3, and ends when it writes to $01FF.
local out = assert(io.open("/dev/fd/3", "wb"))
local ports = manager.machine.devices[":maincpu"].spaces["io"]

-- A global, or the tap would be collected.
tap = ports:install_write_tap(0x00FF, 0x01FF, "trace", function(port, byte)
    if port == 0x00FF then
        out:write(string.char(byte))
    elseif port == 0x01FF then
        out:close()
        os.exit(0)
    end
end)
