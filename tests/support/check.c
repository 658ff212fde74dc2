#include "support/check.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define MAX_KEPT_BYTES 65536

burnish_error test_error;

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near_at(double value, double expected, double tolerance, const char *text,
                   const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_at(file, line, "%s is %.9g, not within %g of %.9g", text, value, tolerance, expected);
}

void check_fails_at(burnish_status status, const char *words, const char *file, int line)
{
    if (status == BURNISH_OK)
        fail_at(file, line, "succeeded, but should have failed with '%s'", words);
    if (status != test_error.status || !strstr(test_error.message, words))
        fail_at(file, line, "failed with '%s', not with '%s'", test_error.message, words);
}

static burnish_context *context;

static void destroy_context(void)
{
    burnish_context_destroy(context);
}

// Copies a file that a test is about to read into `seeds`, for `make fuzz`.
static void keep_file(void *seeds, const char *path)
{
    static unsigned count;
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s/%d.%u-%s", (const char *)seeds, getpid(), count++,
             basename(path));
    int from = open(path, O_RDONLY | O_NONBLOCK);
    if (from < 0)
        return;
    int to = creat(copy, 0644);
    sendfile(to, from, NULL, MAX_KEPT_BYTES);
    close(to);
    close(from);
}

burnish_context *test_context(void)
{
    if (!context) {
        char *seeds = getenv("BURNISH_KEEP_FILES");
        burnish_context_desc desc = {
            .threads = 2, .on_read = seeds ? keep_file : NULL, .user = seeds};
        CHECK_OK(burnish_context_create(&desc, &context, &test_error));
        atexit(destroy_context);
    }
    return context;
}

static char folder[64];

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_path(const char *name)
{
    static char paths[16][PATH_MAX];
    static unsigned turn;
    if (!folder[0]) {
        snprintf(folder, sizeof folder, "%s/burnish-test-XXXXXX", P_tmpdir);
        CHECK(mkdtemp(folder));
        atexit(remove_folder);
    }
    char *path = paths[turn++ % 16];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

int count_entries(const char *path)
{
    DIR *listing = opendir(path);
    CHECK(listing);
    int count = 0;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2; // "." and ".."
}

double test_random(void)
{
    static unsigned short seed[3] = {1, 2, 3};
    return erand48(seed);
}
