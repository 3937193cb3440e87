// Stands in for gcc.exe or g++.exe under Wine, and runs the MinGW of Linux that is named in COMPILER.
// Wine can start a program of Linux, but cannot wait for it or read its output. So both go through files.

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

// Returns what follows the name of this program, which may be in quotes.
static const wchar_t* arguments(void) {
    const wchar_t* line = GetCommandLineW();
    return *line == L'"' ? wcschr(line + 1, L'"') + 1 : line + wcscspn(line, L" ");
}

int main(void) {
    static wchar_t line[32768];
    char start[200], out[220], status[220];
    snprintf(start, sizeof start, "%s/%lu-%llu", RESULTS, GetCurrentProcessId(), GetTickCount64());
    snprintf(out, sizeof out, "Z:%s.out", start);
    snprintf(status, sizeof status, "Z:%s.status", start);
    _snwprintf(line, 32767, L"sh -c \"\\\"$@\\\" > $0.out 2>&1; echo $? > $0.new; mv $0.new $0.status\" %hs %hs%ls",
               start, COMPILER, arguments());

    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(L"Z:\\bin\\sh", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) {
        return 127;
    }
    FILE* file;
    while (!(file = fopen(status, "r"))) {
        Sleep(20);
    }
    int code = 127;
    fscanf(file, "%d", &code);
    _setmode(_fileno(stdout), _O_BINARY);
    file = fopen(out, "rb");
    for (int byte; (byte = getc(file)) != EOF;) {
        putchar(byte);
    }
    return code;
}
