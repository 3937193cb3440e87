// Gives each block of a list pages of its own, and locks them when it is freed. So any later use of a freed
// node stops the code at once, on every system and without a sanitizer. It is a part of blocks.h.

static int is_in_freed_block(const void* address);

#ifdef _WIN32
static void* new_memory(size_t size) { return VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE); }

static void lock(void* start, size_t size) {
    DWORD before;
    VirtualProtect(start, size, PAGE_NOACCESS, &before);
}

static LONG WINAPI on_fault(EXCEPTION_POINTERS* fault) {
    const EXCEPTION_RECORD* record = fault->ExceptionRecord;
    if (record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION && is_in_freed_block((void*)record->ExceptionInformation[1])) {
        give_up("misuse", "used_after_free");
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

static void watch_faults(void) { AddVectoredExceptionHandler(1, on_fault); }

#else
#include <sys/mman.h>

static void* new_memory(size_t size) {
    void* start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

static void lock(void* start, size_t size) { mprotect(start, size, PROT_NONE); }

// After any other fault, the same instruction runs again and ends the process.
static void on_fault(int number, siginfo_t* fault, void* context) {
    (void)context;
    if (is_in_freed_block(fault->si_addr)) {
        give_up("misuse", "used_after_free");
    }
    signal(number, SIG_DFL);
}

static void watch_faults(void) {
    static struct sigaction action;
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}
#endif
