#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): how POSIX is asked for */
#define _DARWIN_C_SOURCE  /* NOLINT(bugprone-reserved-identifier): SDL needs more on macOS */

#include "editor/viewer.h"

#include "editor/paint.h"
#include "editor/tools/tools.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <signal.h>

enum { FIRST_WIDTH = 1100, FIRST_HEIGHT = 700 };

/* The window wakes this often, in milliseconds, for the watcher to look at the files. */
enum { LOOK_EVERY = 60 };

typedef struct window {
    viewer *viewer;
    SDL_Window *handle;
    SDL_Cursor *text_cursor, *edge_cursor;
    scene scene;
    tiles tiles;
    int chosen_density, density;
    double points_per_unit; /* of the pointer's positions */
    int edition;            /* of the book that the tiles show */
    bool stale;
    Uint64 advanced_at, look_at, change_at;
} window;

static bool driver_is(const char *name) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && SDL_strcmp(driver, name) == 0;
}

#ifdef SIGHUP
static void pass_on_hang_up(int unused) {
    (void)unused;
    raise(SIGTERM);
}
#endif

/* SDL turns SIGINT and SIGTERM into SDL_QUIT. Closing the terminal must not lose work either. */
static void catch_hang_up(void) {
#ifdef SIGHUP
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* It is already ignored under nohup. */
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = pass_on_hang_up}, NULL);
    signal(SIGPIPE, SIG_IGN);
#endif
}

/* With no display, SDL falls back on drivers that would run for ever and show nothing. */
static bool start_video(void) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    catch_hang_up();
    if (driver_is("x11")) /* through OpenGL, every change sends the whole window */
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return !driver_is("offscreen") && !driver_is("dummy") && !driver_is("evdev");
}

/* On X11, SDL wakes itself by messages to the window over a second connection, and Xlib ends the
 * program with an error if one arrives after the window has gone. There, exiting closes it. */
static void stop_video(void) {
    if (!driver_is("x11"))
        SDL_Quit();
}

/* X11 and Windows measure windows in pixels, and leave it to us to notice how small those are. */
static int units_per_point(int display) {
    float dots = 0;
    if (driver_is("x11") || driver_is("windows"))
        SDL_GetDisplayDPI(display, NULL, &dots, NULL);
    return clamp(whole(dots / 96.0), 1, 3);
}

static bool create(window *w) {
    SDL_Rect screen = {0, 0, FIRST_WIDTH, FIRST_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    int units = w->chosen_density ? w->chosen_density : units_per_point(0);
    w->handle = SDL_CreateWindow("Flickbook", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 least(FIRST_WIDTH * units, screen.w),
                                 least(FIRST_HEIGHT * units, screen.h),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    w->text_cursor = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_IBEAM);
    w->edge_cursor = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEWE);
    return w->handle != NULL;
}

static void fit_to_surface(window *w, const SDL_Surface *surface) {
    int units;
    SDL_GetWindowSize(w->handle, &units, NULL);
    double pixels_per_unit = (double)surface->w / most(units, 1);
    int display = SDL_GetWindowDisplayIndex(w->handle);
    w->density = w->chosen_density ? w->chosen_density
                                   : most(whole(pixels_per_unit), units_per_point(display));
    font_set_density(w->density);
    w->points_per_unit = pixels_per_unit / w->density;
    int width = (surface->w + w->density - 1) / w->density;
    int height = (surface->h + w->density - 1) / w->density;
    if (width != w->viewer->layout.window.width || height != w->viewer->layout.window.height)
        viewer_resize(w->viewer, width, height);
}

/* Paints straight into the window's pixels, unless they are of a kind that SDL must convert to. */
static bool paint_surface(window *w, SDL_Surface *surface) {
    Uint32 format = surface->format->format;
    bool direct = format == SDL_PIXELFORMAT_BGRA32 ||
                  (format == SDL_PIXELFORMAT_RGB888 && SDL_BYTEORDER == SDL_LIL_ENDIAN);
    SDL_Surface *own =
        direct ? surface : SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_BGRA32, 0);
    if (!own)
        return false;
    fk_canvas canvas = {own->pixels, own->w, own->h, own->pitch, .channels = FK_BGRA};
    bool painted = paint_changes(&w->tiles, &w->scene, &canvas, w->density);
    if (!direct) {
        SDL_BlitSurface(own, NULL, surface, NULL);
        SDL_FreeSurface(own);
    }
    return painted || SDL_OutOfMemory() == 0;
}

static void place_input_method(const window *w) {
    fk_area caret = w->scene.caret;
    double units = 1 / w->points_per_unit;
    if (!area_is_empty(caret))
        SDL_SetTextInputRect(&(SDL_Rect){whole(caret.x * units), whole(caret.y * units), 1,
                                         whole(caret.height * units)});
}

static void choose_cursor(const window *w) {
    const viewer *v = w->viewer;
    target under =
        v->held.action ? v->held : scene_target_at(&w->scene, v->pointer_x, v->pointer_y);
    SDL_Cursor *cursor = under.action == ACTION_FIELD   ? w->text_cursor
                         : under.action == DO_DRAG_HOLD ? w->edge_cursor
                                                        : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor())
        SDL_SetCursor(cursor);
}

static bool show(window *w) {
    _Static_assert(sizeof(fk_area) == sizeof(SDL_Rect), "they are the same four numbers");
    SDL_Surface *surface = SDL_GetWindowSurface(w->handle);
    if (!surface)
        return false;
    if (w->edition != w->viewer->edition) {
        w->edition = w->viewer->edition;
        tiles_free(&w->tiles);
    }
    phrase title = files_title(w->viewer);
    if (SDL_strcmp(title.text, SDL_GetWindowTitle(w->handle)) != 0)
        SDL_SetWindowTitle(w->handle, title.text);
    if (!w->tiles.columns)
        fit_to_surface(w, surface);
    compose_viewer(&w->scene, w->viewer);
    place_input_method(w);
    choose_cursor(w);
    if (!paint_surface(w, surface))
        return false;
    if (w->tiles.painted_count) /* fails only during a resize, whose event repaints everything */
        SDL_UpdateWindowSurfaceRects(w->handle, (const SDL_Rect *)w->tiles.painted,
                                     w->tiles.painted_count);
    return true;
}

static void move_pointer(window *w, int x, int y) {
    control_move(w->viewer, (int)(x * w->points_per_unit), (int)(y * w->points_per_unit));
}

/* Each move of a drag may load the book again, so only the last of those that are waiting counts.
 */
static bool motion_follows(void) {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

static void take_modifiers(viewer *v, int held) {
    v->shift = held & KMOD_SHIFT;
    v->alt = held & KMOD_ALT;
    v->ctrl = held & (KMOD_CTRL | KMOD_GUI) && !v->alt; /* Windows reports AltGr as both. */
}

/* Characters come as text instead, so that they follow the keyboard's layout. In a layout with no
 * Latin letters, Ctrl+S is the key where S would be. */
static void press_key(viewer *v, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    bool is_character = key > ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
    if ((is_character && !v->ctrl) || (key >= SDLK_LCTRL && key <= SDLK_RGUI) ||
        (event->repeat && key == SDLK_SPACE))
        return;
    const char *name = is_character && key > '~' ? SDL_GetScancodeName(event->keysym.scancode)
                                                 : SDL_GetKeyName(key);
    control_key(v, say("%s%s%s", v->ctrl ? "Ctrl+" : "", v->shift ? "Shift+" : "", name).text);
}

/* One button at a time holds the pointer. */
static void handle_button(window *w, const SDL_MouseButtonEvent *event) {
    viewer *v = w->viewer;
    enum button button = event->button - SDL_BUTTON_LEFT;
    if (button > BUTTON_RIGHT || (v->held.action && button != v->button))
        return;
    move_pointer(w, event->x, event->y);
    SDL_CaptureMouse(event->state == SDL_PRESSED);
    if (event->state == SDL_RELEASED) {
        control_release(v);
        return;
    }
    v->button = button;
    v->clicks = event->clicks;
    compose_viewer(&w->scene, v); /* An earlier event of this turn may have changed it. */
    control_press(v, &w->scene);
}

static void put_on_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

static char *take_from_clipboard(void) {
    char *text = SDL_GetClipboardText(), *copy = text ? font_valid_copy(text) : NULL;
    SDL_free(text);
    return copy;
}

static void handle_window_event(window *w, int event) {
    if (event == SDL_WINDOWEVENT_CLOSE)
        viewer_act(w->viewer, ACTION_QUIT, 0);
    if (event == SDL_WINDOWEVENT_LEAVE && !w->viewer->held.action)
        control_move(w->viewer, -1, -1);
    if (event == SDL_WINDOWEVENT_EXPOSED || event == SDL_WINDOWEVENT_SIZE_CHANGED ||
        event == SDL_WINDOWEVENT_RESIZED || event == SDL_WINDOWEVENT_DISPLAY_CHANGED)
        tiles_free(&w->tiles);
}

static void handle(window *w, const SDL_Event *event) {
    w->stale = true;
    switch (event->type) {
    case SDL_QUIT:
        viewer_interrupt(w->viewer);
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(w, event->window.event);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_modifiers(w->viewer, event->key.keysym.mod);
        if (event->type == SDL_KEYDOWN)
            press_key(w->viewer, &event->key);
        break;
    case SDL_TEXTEDITING:
        if (w->viewer->widgets.field.box.action)
            SDL_utf8strlcpy(w->viewer->widgets.field.composing, event->edit.text,
                            sizeof w->viewer->widgets.field.composing);
        break;
    case SDL_TEXTINPUT:
        if (!w->viewer->ctrl)
            control_text(w->viewer, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        if (!motion_follows())
            move_pointer(w, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(w, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        control_wheel(w->viewer, event->wheel.y);
        break;
    case SDL_DROPFILE:
        viewer_drop(w->viewer, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

static void look_at_files(window *w) {
    fk_reload result = viewer_watch(w->viewer);
    if (result == FK_RELOAD_FAILED)
        cli_bad_input("%s", w->viewer->document.error.message);
    w->stale |= result != FK_RELOAD_NONE || files_state(w->viewer)->conflict;
    w->look_at = SDL_GetTicks64() + LOOK_EVERY;
}

/* Sleeps until there is an event, a change to show, or files to look at. */
static void take_turn(window *w) {
    Uint64 now = SDL_GetTicks64(), wake_at = SDL_min(w->look_at, w->change_at);
    SDL_Event event;
    bool woken = SDL_WaitEventTimeout(&event, wake_at > now ? (int)(wake_at - now) : 0);
    now = SDL_GetTicks64();
    viewer_advance(w->viewer, (fk_time)(now - w->advanced_at) * FK_MILLISECOND);
    w->advanced_at = now;
    w->stale = now >= w->change_at;
    for (; woken; woken = SDL_PollEvent(&event))
        handle(w, &event);
    if (now >= w->look_at)
        look_at_files(w);
}

static bool run(window *w) {
    w->advanced_at = SDL_GetTicks64();
    for (; !w->viewer->quit; take_turn(w)) {
        if (SDL_GetWindowFlags(w->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) {
            w->change_at = UINT64_MAX;
        } else if (w->stale) {
            if (!show(w))
                return false;
            fk_time unchanged = viewer_time_unchanged(w->viewer);
            w->change_at = w->advanced_at + (Uint64)(unchanged / FK_MILLISECOND) + 1;
        }
    }
    return true;
}

int window_run(viewer *v, const char *command, int density) {
    window w = {.viewer = v, .chosen_density = density, .stale = true};
    int status = CLI_OK;
    v->widgets.clipboard = (clipboard){put_on_clipboard, take_from_clipboard};
    if (!start_video())
        status = cli_bad_input("flickbook %s: there is no display to open a window on; "
                               "`flickbook render FILE -o clip.gif` needs none",
                               command);
    else if (!create(&w) || !run(&w))
        status =
            cli_bad_input("flickbook %s: the window cannot be shown: %s", command, SDL_GetError());
    scene_free(&w.scene);
    tiles_free(&w.tiles);
    stop_video();
    return status;
}
