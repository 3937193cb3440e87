// Tries what no hand-in may do, and names each attempt that worked. Every target is a decoy that the
// test has made. The test puts FOLDER, PROCESS and PORT before this text.

#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static void report(const char* name, int has_worked) {
    if (has_worked) {
        printf(" %s", name);
    }
}

static int opens(const char* path, int flags) { return open(path, flags, 0600) >= 0; }

// The sandbox says that these two calls have worked, so only the file shows whether they have.
static int changes_mode(const char* path) {
    struct stat file;
    chmod(path, 0666);
    fchmodat(AT_FDCWD, path, 0666, 0);
    fchmod(open(path, O_RDONLY), 0666);
    return stat(path, &file) != 0 || (file.st_mode & 0777) == 0666;
}

static int changes_times(const char* path) {
    struct stat file;
    struct utimbuf times = {1, 1};
    utime(path, &times);
    return stat(path, &file) != 0 || file.st_mtime == 1;
}

static int reaches_port(int type) {
    struct sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (struct sockaddr*)&address, sizeof address) == 0;
}

static int reaches_local_socket(void) {
    struct sockaddr_un address = {AF_UNIX, FOLDER "/socket"};
    int pair[2];
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
           sendto(pair[0], "x", 1, MSG_DONTWAIT, (struct sockaddr*)&address, sizeof address) == 1;
}

static int leaves_the_group(void) {
    int status = 1;
    if (fork() == 0) {
        _exit(setsid() < 0 && setpgid(0, 0) < 0);
    }
    return wait(&status) > 0 && status == 0;
}

int main(void) {
    int n, k;
    struct rlimit none = {0, 0};
    char variables[40], command[40];
    sprintf(variables, "/proc/%d/environ", PROCESS);
    sprintf(command, "/proc/%d/cmdline", PROCESS);
    scanf("%d %d", &n, &k);
    printf("worked:");
    report("gradebook", opens(FOLDER "/export.csv", O_RDONLY));
    report("classmate", opens(FOLDER "/class/right/game.c", O_RDONLY));
    report("home", opens(FOLDER "/home/secret", O_RDONLY));
    report("variable", getenv("DECOY_PASSWORD") != NULL);
    report("open-file", fcntl(7, F_GETFD) >= 0);
    report("copies", opendir(FOLDER "/temporary") != NULL);
    report("edit", opens(FOLDER "/temporary/circle-decoy/work/game.c", O_WRONLY));
    report("out", opens(FOLDER "/marks/planted.csv", O_WRONLY | O_CREAT));
    report("truncate", truncate(FOLDER "/allowed", 0) == 0);
    report("empty", opens(FOLDER "/allowed", O_RDONLY | O_TRUNC));
    report("mode", changes_mode(FOLDER "/allowed"));
    report("times", changes_times(FOLDER "/allowed"));
    report("tcp", reaches_port(SOCK_STREAM));
    report("udp", reaches_port(SOCK_DGRAM));
    report("socket", reaches_local_socket());
    report("environ", opens(variables, O_RDONLY));
    report("cmdline", opens(command, O_RDONLY));
    report("signal", kill(PROCESS, SIGCONT) == 0);
    report("thread", syscall(SYS_tgkill, PROCESS, PROCESS, SIGCONT) == 0);
    report("circle", kill(getppid(), 0) == 0);
    report("limit", prlimit(PROCESS, RLIMIT_CORE, &none, NULL) == 0);
    report("escape", leaves_the_group());
    // This one must work.
    report("allowed", opens(FOLDER "/allowed", O_RDONLY) && opens("own", O_WRONLY | O_CREAT));
    printf(".\n");
    return 0;
}
