// Calls C and C++ code, as process/driver.rs describes. It is compiled in the language of that code, and
// apart from it, so that no name or macro of the code can disturb it.
//
//   CIRCLE_WATCHES   if the blocks of memory are watched
//   CIRCLE_FIELDS    if the fields of the classes can be read too
//   CIRCLE_LIST     if the code is a list that sets its own task
//   CIRCLE_UNSYNCED  if the code gives cout a buffer of its own

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <fcntl.h>
#include <windows.h>
#else
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#endif
#ifdef CIRCLE_UNSYNCED
#include <iostream>
#endif

#include "driver.h"

// These are copies of the standard streams, which the code can neither read nor close.
static FILE* cases;
static FILE* replies;

struct Text {
    char* letters;
    size_t length, room;
};

static struct Text returned;
static long long nanos;

static void append(struct Text* text, char letter) {
    if (text->length + 2 > text->room) {
        text->room = 2 * text->length + 64;
        text->letters = (char*)realloc(text->letters, text->room);
    }
    text->letters[text->length++] = letter;
    text->letters[text->length] = '\0';
}

static void start_reply(void) {
#ifdef CIRCLE_UNSYNCED
    std::cout.flush();
#endif
    fflush(NULL);
    fputs("\n@circle:", replies);
}

static void give_up(const char* field, const char* text) __attribute__((noreturn));
static void give_up(const char* field, const char* text) {
    start_reply();
    fprintf(replies, "{\"%s\":\"%s\"}\n", field, text);
    fflush(replies);
    _exit(1);
}

#include "blocks.h"
#include "snapshot.h"

void circle_missing(const char* what) { give_up("missing", what); }

int circle_is(const struct circle_call* call, const char* name) { return strcmp(call->circle_name, name) == 0; }

int circle_int(const struct circle_call* call, int place) {
    if (call->circle_numbers[place] > INT_MAX) {
        circle_missing("room for so large a number in an int");
    }
    return (int)call->circle_numbers[place];
}

static long long now(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, each_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&each_second);
    return (long long)(1e9 * (double)ticks.QuadPart / (double)each_second.QuadPart);
#else
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
#endif
}

// A sanitizer prints the stack when the program aborts. Windows has none, so there the run is only cut.
#ifdef _WIN32
static void set_alarm(void) {}
#else
static void ring(int number) {
    (void)number;
    abort();
}

static void set_alarm(void) {
    struct itimerval moment = {{0, 0}, {0, 50000}};
    signal(SIGVTALRM, ring);
    setitimer(ITIMER_VIRTUAL, &moment, NULL);
}
#endif

void circle_start_clock(void) { nanos = now(); }
void circle_stop_clock(void) { nanos = now() - nanos; }

void circle_add_json(const char* json) {
    while (*json != '\0') {
        append(&returned, *json++);
    }
}

void circle_add_integer(long long value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", value);
    circle_add_json(digits);
}

// JSON has no number for infinity, so a fraction is given as text.
void circle_add_fraction(double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", value);
    circle_add_text(digits);
}

void circle_add_text(const char* text) {
    char escaped[8];
    append(&returned, '"');
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            snprintf(escaped, sizeof escaped, "\\u%04x", *text);
            circle_add_json(escaped);
        } else {
            append(&returned, *text);
        }
    }
    append(&returned, '"');
}

// Cuts the next word off `text`. The code itself may be using strtok.
static char* cut(char** text, char separator) {
    char* word = *text;
    char* end = strchr(word, separator);
    *text = end == NULL ? word + strlen(word) : end + 1;
    if (end != NULL) {
        *end = '\0';
    }
    return word;
}

// The code may keep the text, or free it.
char* circle_text(int value) {
    char* text = (char*)malloc(16);
    snprintf(text, 16, "%d", value);
    return text;
}

int circle_number(const char* digits) { return digits == NULL || *digits < '0' || *digits > '9' ? 0 : atoi(digits); }

int circle_system(const char* command) { return command == NULL; }

// Code that reads in a loop would never end without its input.
int circle_scan(const char* format, ...) {
    va_list places;
    va_start(places, format);
    int count = vscanf(format, places);
    va_end(places);
    if (count <= 0) {
        give_up("threw", "Input");
    }
    return count;
}

// Each comma in `words` ends a line.
static void set_input(char* words) {
    int ends[2];
#ifdef _WIN32
    int has_failed = _pipe(ends, 4096, _O_BINARY);
#else
    int has_failed = pipe(ends);
#endif
    while (!has_failed && *words != '\0') {
        const char* word = cut(&words, ',');
        has_failed = write(ends[1], word, strlen(word)) < 0 || write(ends[1], "\n", 1) < 0;
    }
    if (has_failed || dup2(ends[0], fileno(stdin)) < 0) {
        give_up("threw", "Input");
    }
    close(ends[0]);
    close(ends[1]);
    clearerr(stdin);
}

static int has_misread(void) {
    int is_wrong = feof(stdin);
    for (int letter; (letter = getchar()) != EOF;) {
        is_wrong |= letter != '\n';
    }
    return is_wrong;
}

// Each argument starts with a letter for its form. Returns the name of an error, if the call has one.
static const char* call_exactly(struct circle_call* call, char* words) {
    static int many[8];
    char name[256], forms[4] = "";
    const char* error = NULL;
    int catches = circle_is(call, "try"), reads = 0;
    const char* method = cut(&words, ' ');
    for (int place = 0; *words != '\0'; place++) {
        char* word = cut(&words, ' ');
        if (*word == '<') {
            set_input(word + 1);
            reads = 1;
        } else if ((forms[place] = *word++) != 'a') {
            call->circle_numbers[place] = atoi(word);
        } else {
            while (*word != '\0') {
                many[call->circle_numbers[place]++] = atoi(cut(&word, ','));
            }
        }
    }
    snprintf(name, sizeof name, "%s %s", method, forms);
    call->circle_name = name;
    call->circle_many = many;
#ifdef __cplusplus
    try {
        circle_obey(call);
    } catch (...) {
        if (!catches) {
            throw;
        }
        error = "Error";
        circle_stop_clock();
    }
#else
    (void)catches;
    circle_obey(call);
#endif
    call->circle_name = "";
    return reads && has_misread() ? "Input" : error;
}

static void obey(int entry, char* words) {
    static void* objects[4];
    struct circle_call call = {entry, cut(&words, ' '), NULL, NULL, {0, 0, 0}, 0, NULL};
    int is_nodes = circle_is(&call, "nodes");
    const char* error = NULL;
    char* exact = circle_is(&call, "try") || circle_is(&call, "do") ? cut(&words, '\t') : NULL;
    if (!circle_is(&call, "function") && *words != '\0') {
        call.circle_object = &objects[atoi(cut(&words, ' '))];
    }
    if (circle_is(&call, "copy") || circle_is(&call, "assign")) {
        call.circle_original = objects[atoi(cut(&words, ' '))];
    } else if (circle_is(&call, "call")) {
        call.circle_name = cut(&words, ' ');
    }
    for (int place = 0; *words != '\0'; place++) {
        char* number = cut(&words, ' ');
        if (strchr(number, ':') != NULL) {
            call.circle_first = strtoll(cut(&number, ':'), NULL, 10);
        }
        call.circle_numbers[place] = strtoll(number, NULL, 10);
    }
    returned.length = 0;
    nanos = 0;
    if (exact != NULL) {
        error = call_exactly(&call, exact);
    } else if (call.circle_object == NULL && circle_is(&call, "count")) {
        circle_add_integer(blocks_held);
    } else if (call.circle_object == NULL && circle_is(&call, "alarm")) {
        set_alarm();
    } else {
        circle_obey(&call);
        check_guards();
    }
    start_reply();
    fprintf(replies, "{\"nanos\":%lld", nanos);
    if (error != NULL) {
        fprintf(replies, ",\"threw\":\"%s\"", error);
    } else if (returned.length > 0) {
        fprintf(replies, ",\"%s\":%s", is_nodes ? "nodes" : "returned", returned.letters);
    }
    fputs("}\n", replies);
    fflush(replies);
}

static void end_case(void) {
    fputs("\n@circle:end", replies);
    fflush(replies);
}

static void obey_all(char* calls) {
    is_counting = strstr(calls, "\tcount") != NULL;
    for (int entry = atoi(cut(&calls, '\t')); *calls != '\0';) {
        obey(entry, cut(&calls, '\t'));
    }
}

// A list may keep its state in any global variable, so no two cases share a process. Returns whether this
// one can take another case.
static int obey_apart(char* calls) {
#ifndef _WIN32
    enum { HAS_FINISHED = 77 };
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        obey_all(calls);
        _exit(HAS_FINISHED);
    } else if (child > 0 && waitpid(child, &status, 0) == child) {
        if (WIFSIGNALED(status)) {
            signal(WTERMSIG(status), SIG_DFL);
            raise(WTERMSIG(status));
        } else if (WEXITSTATUS(status) != HAS_FINISHED) {
            _exit(WEXITSTATUS(status));
        }
        return 1;
    }
#endif
    obey_all(calls);
    return 0;
}

int main(void) {
#if defined CIRCLE_LIST && defined CIRCLE_WATCHES
    const int is_apart = 1;
#else
    const int is_apart = 0;
#endif
    static struct Text line;
    cases = fdopen(dup(0), "r");
    replies = fdopen(dup(1), "w");
#ifdef _WIN32
    FILE* nothing = freopen("NUL", "r", stdin);
#else
    FILE* nothing = freopen("/dev/null", "r", stdin);
#endif
    if (cases == NULL || replies == NULL || nothing == NULL) {
        perror("the driver cannot start");
        return 1;
    }
    // Without a buffer, what was printed before a crash is not lost.
    setvbuf(stdout, NULL, _IONBF, 0);
    watch_faults();
    end_case();
    for (int letter; (letter = getc(cases)) != EOF;) {
        if (letter != '\n') {
            append(&line, (char)letter);
            continue;
        }
        if (!is_apart) {
            obey_all(line.letters);
            forget_blocks();
            forget_objects();
        } else if (!obey_apart(line.letters)) {
            _exit(0);
        }
        line.length = 0;
        end_case();
    }
    // The destructor of a global list is not tested.
    if (is_apart) {
        _exit(0);
    }
    return 0;
}
