/* Writes a Lua module: a table of pages, quads and clips, and a short player for LÖVE. The table
 * and the player's timing need nothing but Lua. Numbers count from 1, as Lua's do. */
#include "book/book.h"
#include "export/clip_table.h"

/* LuaJIT allows 65,536 constants in a function, and each box, event and step takes a few. */
enum { MOST_STEPS_IN_ONE_FUNCTION = 1000 };

/* clang-format off */
static const char player[] =
    "\n"
    "local folder = ((... or \"\"):match(\"^.*[./]\") or \"\"):gsub(\"%.\", \"/\")\n"
    "local images, quads = {}, {}\n"
    "local Player = {}\n"
    "Player.__index = Player\n"
    "\n"
    "-- Time is counted in whole flicks, as in Flickbook, so that errors never add up.\n"
    "local function flicks(milliseconds)\n"
    "  return math.floor(milliseconds * 705600 + 0.5)\n"
    "end\n"
    "\n"
    "local function enter(player, name, index)\n"
    "  player.clip, player.index, player.step = name, index, sheet.clips[name].steps[index]\n"
    "  player.elapsed, player.announced, player.finished = 0, false, false\n"
    "end\n"
    "\n"
    "-- How far a step has moved when `elapsed` of its `hold` has passed.\n"
    "local function moved(move, elapsed, hold)\n"
    "  if not move or (elapsed < hold and not move.smooth) then return 0, 0 end\n"
    "  return move.x * elapsed / hold, move.y * elapsed / hold\n"
    "end\n"
    "\n"
    "local function leave(player)\n"
    "  local clip = sheet.clips[player.clip]\n"
    "  if player.index < #clip.steps then enter(player, player.clip, player.index + 1)\n"
    "  elseif clip.loop then enter(player, player.clip, clip.loop_from or 1)\n"
    "  elseif clip.next then enter(player, clip.next, 1)\n"
    "  else player.finished = true end\n"
    "end\n"
    "\n"
    "-- The error points to the line of the game that gave the name.\n"
    "local function check(name)\n"
    "  if sheet.clips[name] then return end\n"
    "  local names = {}\n"
    "  for known in pairs(sheet.clips) do names[#names + 1] = known end\n"
    "  table.sort(names)\n"
    "  error(\"there is no clip named \" .. tostring(name) .. \"; the clips are \" .. table.concat(names, \", \"), 3)\n"
    "end\n"
    "\n"
    "function sheet.new(name)\n"
    "  check(name)\n"
    "  for i, page in ipairs(sheet.pages) do\n"
    "    images[i] = images[i] or love and love.graphics and love.graphics.newImage(folder .. page)\n"
    "  end\n"
    "  local player = setmetatable({ images = images }, Player)\n"
    "  player:restart(name)\n"
    "  return player\n"
    "end\n"
    "\n"
    "function Player:restart(name)\n"
    "  name = name or self.clip\n"
    "  check(name)\n"
    "  enter(self, name, 1)\n"
    "end\n"
    "\n"
    "-- A clip that is playing already carries on, so this may be called in every frame.\n"
    "function Player:play(name)\n"
    "  check(name or self.clip)\n"
    "  if name ~= self.clip then self:restart(name) end\n"
    "end\n"
    "\n"
    "-- Calls on_event for each event that is passed, and returns the movement.\n"
    "function Player:update(seconds)\n"
    "  local left, dx, dy = math.max(flicks(seconds * 1000), 0), 0, 0\n"
    "  while not self.finished do\n"
    "    local step, hold = self.step, flicks(self.step.time)\n"
    "    if not self.announced then\n"
    "      self.announced = true\n"
    "      for _, event in ipairs(self.on_event and step.events or {}) do\n"
    "        self.on_event(event.name, event.values or {})\n"
    "      end\n"
    "    else\n"
    "      local spent = math.min(left, hold - self.elapsed)\n"
    "      local x0, y0 = moved(step.move, self.elapsed, hold)\n"
    "      left, self.elapsed = left - spent, self.elapsed + spent\n"
    "      local x1, y1 = moved(step.move, self.elapsed, hold)\n"
    "      dx, dy = dx + x1 - x0, dy + y1 - y0\n"
    "      if self.elapsed < hold then break end\n"
    "      leave(self)\n"
    "    end\n"
    "  end\n"
    "  return dx, dy\n"
    "end\n"
    "\n"
    "-- Puts the pivot at x, y. A negative scale flips about the pivot.\n"
    "function Player:draw(x, y, angle, scale_x, scale_y)\n"
    "  local q = sheet.quads[self.step.quad]\n"
    "  local image = images[q.page]\n"
    "  scale_y = scale_y or math.abs(scale_x or 1)\n"
    "  quads[q] = quads[q] or love.graphics.newQuad(q.x, q.y, q.width, q.height, image:getDimensions())\n"
    "  love.graphics.draw(image, quads[q], x, y, angle, scale_x, scale_y, q.origin_x, q.origin_y)\n"
    "end\n"
    "\n"
    "return sheet\n";
/* clang-format on */

static bool put_pages(fk_literal *lua, const fk_export *job) {
    fk_literal_open(lua, "pages", FK_ARRAY);
    for (int i = 0; i < fk_page_count(job->book); i++) {
        const char *name = fk_export_page_name(job, i, ".png");
        if (!name)
            return false;
        fk_literal_text(lua, NULL, name);
    }
    fk_literal_close(lua);
    return true;
}

/* The origin is the pivot, counted from the quad's top left as love.graphics.draw takes it. */
static void put_quad(fk_literal *lua, const fk_drawing *drawing) {
    fk_vec2 origin = fk_drawing_origin(drawing);
    fk_literal_open(lua, NULL, FK_OBJECT);
    fk_literal_text(lua, "name", drawing->name);
    fk_literal_number(lua, "page", drawing->page + 1);
    fk_literal_number(lua, "x", drawing->area.x);
    fk_literal_number(lua, "y", drawing->area.y);
    fk_literal_number(lua, "width", drawing->area.width);
    fk_literal_number(lua, "height", drawing->area.height);
    fk_literal_float(lua, "origin_x", origin.x - (float)drawing->trim_x);
    fk_literal_float(lua, "origin_y", origin.y - (float)drawing->trim_y);
    fk_literal_close(lua);
}

static void put_loop_start(fk_literal *lua, const void *book, int clip) {
    int start = fk_clip_get(book, clip)->loop_from;
    if (start > 0)
        fk_literal_number(lua, "loop_from", start + 1);
}

static void put_quad_number(fk_literal *lua, const void *book, const fk_step *step) {
    (void)book;
    fk_literal_number(lua, "quad", step->drawing + 1);
}

static bool write_lua(fk_export *job) {
    const fk_book *book = job->book;
    fk_buffer out = fk_export_buffer(job);
    fk_literal lua = {.out = &out,
                      .syntax = FK_SYNTAX_LUA,
                      .in_functions = book->steps.count > MOST_STEPS_IN_ONE_FUNCTION};
    fk_buffer_print(&out, "-- " FK_EXPORT_MARK "\nlocal sheet = ");
    fk_literal_open(&lua, NULL, FK_TALL_OBJECT);
    bool ok = put_pages(&lua, job);
    fk_literal_open(&lua, "quads", FK_TALL_ARRAY);
    for (int i = 0; i < fk_drawing_count(book); i++)
        put_quad(&lua, fk_drawing_get(book, i));
    fk_literal_close(&lua);
    fk_put_clip_table(&lua, "clips", book, (fk_clip_fields){put_loop_start, put_quad_number, book});
    fk_literal_close(&lua);
    fk_buffer_append(&out, player, sizeof player - 1);
    return fk_export_add(job, ok ? job->path : NULL, &out, fk_is_marked) &&
           fk_export_pages(job, NULL);
}

const fk_writer fk_writer_lua = {.name = "lua",
                                 .title = "Lua",
                                 .extension = "lua",
                                 .plain = true,
                                 .keeps = FK_CLIP_TABLE_FEATURES | FK_FEATURE_INTRODUCTION |
                                          FK_FEATURE_STILLS,
                                 .write = write_lua};
