// Runs a command, and prints its wall seconds, CPU seconds and peak kilobytes to standard error.
// A small launcher, because a child's peak memory starts from that of its parent.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int, char **argv) {
    auto start = std::chrono::steady_clock::now();
    if (!vfork()) execvp(argv[1], argv + 1), _exit(127);
    int status;
    rusage usage;
    wait3(&status, 0, &usage);
    std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    fprintf(stderr, "%f %f %ld\n", wall.count(), seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return status != 0;
}
