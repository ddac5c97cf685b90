function love.conf(settings)
  settings.modules.audio = false
  settings.modules.joystick = false
end

-- The usual handler shows the error in the window, and waits.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
