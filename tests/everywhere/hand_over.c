/* One program hands its work to another, and awkward words arrive as they were. Built as
 * "hand_over", it hands over to itself, and then ends with the status 42. */
#include "system/program.h"

#include <errno.h>
#include <string.h>

static char *const sent[] = {"two words",        "",     "\"",         "a\\\"b",
                             "folder\\",         "\\\\", "a\\b c\\\\", "%PATH% &",
                             "歩く αβ 🦊", "*",    NULL};

static int run(int count, char **words) {
    if (!count) {
        fk_program_hand_over("no-such-program", "again", sent);
        if (errno == ENOENT)
            fk_program_hand_over("hand_over", "again", sent);
        return 1;
    }
    bool same = count == sizeof sent / sizeof *sent && strcmp(words[0], "again") == 0;
    for (int i = 1; same && i < count; i++)
        same = strcmp(words[i], sent[i - 1]) == 0;
    return same && !words[count] ? 42 : 1;
}

int main(int argc, char **argv) {
    return fk_program_run(argc, argv, run);
}
