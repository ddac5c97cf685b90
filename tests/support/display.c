#include "support/display.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SKIPPED = 77, PATIENCE_SECONDS = 30 };

static pid_t server, program;
static uint32_t *latest_pixels;

static pid_t spawn(const char *const *arguments, const char *log_name) {
    int log = open(scratch_path(log_name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = fork();
    if (child == 0) {
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(log);
    assert_true(child > 0);
    return child;
}

static void stop(pid_t *child, int signal) {
    if (*child > 0 && kill(*child, signal) == 0)
        waitpid(*child, NULL, 0);
    *child = 0;
}

static void stop_all(void) {
    stop(&program, SIGKILL);
    stop(&server, SIGTERM);
    free(latest_pixels);
}

static bool log_holds(const char *name, const char *text) {
    char *log = read_whole_file(scratch_path(name), NULL);
    bool found = log && strstr(log, text);
    free(log);
    return found;
}

/* Pauses between two looks, or fails the test if there have been enough. */
static void be_patient(time_t since, const char *awaited) {
    if (time(NULL) - since > PATIENCE_SECONDS) {
        char *log = read_whole_file(scratch_path("display.log"), NULL);
        print_error("%s", log ? log : "");
        free(log);
        fail_msg("gave up waiting for %s", awaited);
    }
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

void display_start(int width, int height) {
    if (system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") != 0) {
        const char *ci = getenv("CI");
        print_error("this test needs Xvfb and xdotool\n");
        exit(ci && strcmp(ci, "true") == 0 ? EXIT_FAILURE : SKIPPED);
    }

    /* The server picks a free display, and writes its number down the pipe once it is ready. */
    int ends[2];
    char size[32], descriptor[16], name[16] = ":";
    assert_int_equal(pipe(ends), 0);
    snprintf(size, sizeof size, "%dx%dx24", width, height);
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    server =
        spawn((const char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0", size, "-fbdir",
                               scratch_path(""), "-nolisten", "tcp", "-nocursor", "-noreset", NULL},
              "server.log");
    atexit(stop_all);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    assert_true(answer && fscanf(answer, "%14s", name + 1) == 1);
    fclose(answer);

    setenv("DISPLAY", name, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
}

void display_launch(const char *const *arguments) {
    stop(&program, SIGKILL);
    program = spawn(arguments, "display.log");
}

int display_wait_for_exit(void) {
    int status = 0;
    for (time_t since = time(NULL); waitpid(program, &status, WNOHANG) == 0;)
        be_patient(since, "the program to end");
    program = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void display_input(const char *words) {
    char command[512];
    snprintf(command, sizeof command, "xdotool %s", words);
    assert_int_equal(system(command), 0);
}

/* The server keeps its screen in an XWD file: big-endian fields, a colour map, then the pixels. */
screenshot display_screenshot(void) {
    enum { HEADER_SIZE = 0, WIDTH = 4, HEIGHT = 5, ROW_BYTES = 12, COLOURS = 19, FIELDS };
    uint32_t field[FIELDS];
    char *file = read_whole_file(scratch_path("Xvfb_screen0"), NULL);
    assert_non_null(file);
    memcpy(field, file, sizeof field);
    for (int i = 0; i < FIELDS; i++)
        field[i] = ntohl(field[i]);
    assert_int_equal(field[ROW_BYTES], field[WIDTH] * 4);

    size_t count = (size_t)field[WIDTH] * field[HEIGHT];
    free(latest_pixels);
    latest_pixels = malloc(count * 4);
    assert_non_null(latest_pixels);
    memcpy(latest_pixels, file + field[HEADER_SIZE] + field[COLOURS] * 12, count * 4);
    for (size_t i = 0; i < count; i++)
        latest_pixels[i] &= 0xFFFFFF;
    free(file);
    return (screenshot){(int)field[WIDTH], (int)field[HEIGHT], latest_pixels};
}

screenshot display_wait_until(bool (*passes)(screenshot shot, void *user), void *user) {
    for (time_t since = time(NULL);; be_patient(since, "the screen")) {
        screenshot shot = display_screenshot();
        if (passes(shot, user))
            return shot;
    }
}

void display_wait_for_text(const char *text) {
    for (time_t since = time(NULL); !log_holds("display.log", text);)
        be_patient(since, text);
}
