#include "retro/emulated/tools.h"

const char *convert(const char *path, const char *flags) {
    setenv("FOLDER", scratch_path(FOLDER), 1);
    tool_run run = run_tool("retro '%s' %s --output=\"${FOLDER##*/}\"", path, flags);
    if (run.status)
        fail_msg("%s", run.err);
    assert_contains(run.out, "Build the demo with\n");
    return strchr(strstr(run.out, "Build the demo with\n"), '\n') + 1;
}

void run_shell(const char *command) {
    char line[4096];
    snprintf(line, sizeof line, "cd \"$FOLDER/..\" && %s", command);
    assert_int_equal(system(line), 0);
}

FILE *read_command(const char *command) {
    char line[4096];
    snprintf(line, sizeof line, "cd \"$FOLDER\" && %s", command);
    FILE *stream = popen(line, "r");
    assert_non_null(stream);
    return stream;
}

FILE *read_mame(const char *arguments, const char *script, const char *keys) {
    char line[2048];
    setenv("KEYS", keys, 1);
    snprintf(line, sizeof line,
             "exec mame %s -rompath \"$HOME/roms\" -video none -sound none -nothrottle -nohttp "
             "-noreadconfig -noplugins -skip_gameinfo -seconds_to_run 120 -autoboot_script '" HERE
             "%s' 3>&1 >mame.log 2>&1",
             arguments, script);
    return read_command(line);
}
