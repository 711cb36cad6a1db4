/* Preloaded into a process, it counts the calls that change a file or send to a database, and
   raises SIGKILL in place of the one numbered `kill_at`. Python cannot see SQLite's own writes. */
#define _GNU_SOURCE
#include <dlfcn.h>

/* From <signal.h>, which would bring the true types of the functions below. */
int raise(int);
#define SIGKILL 9

long writes, kill_at;

/* All of these take at most six arguments, each an integer or a pointer. */
typedef long Call(long, long, long, long, long, long);

#define COUNTED(name)                                          \
  long name(long a, long b, long c, long d, long e, long f) {  \
    if (++writes == kill_at) raise(SIGKILL);                   \
    return ((Call *)dlsym(RTLD_NEXT, #name))(a, b, c, d, e, f); \
  }

COUNTED(write)
COUNTED(pwrite)
COUNTED(pwrite64)
COUNTED(sendfile64)
COUNTED(ftruncate64)
COUNTED(fsync)
COUNTED(fdatasync)
COUNTED(mkdir)
COUNTED(rename)
COUNTED(rmdir)
COUNTED(unlink)
COUNTED(unlinkat)
COUNTED(send)
