// What the library owes the program that it is part of.

#include "Harness.h"

#include <openssl/crypto.h>

#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static TroupeClient Survivor;

static void DestroySurvivor(void)
{
    CHECK(OPENSSL_init_crypto(0, NULL) == 1); // Not once it has cleaned up.
    CHECK(GetStatus(Survivor).state == TROUPE_STATE_JOINED);
    CHECK_OK(troupe_destroy(Survivor));
    CHECK_ERROR(troupe_poll(Survivor), TROUPE_ERROR_NO_CLIENT, "destroyed");
}

/// It is registered before the library's first use, so it runs after any exit handler of the library's.
static void DestroysAClientAtExit(void)
{
    CHECK(atexit(DestroySurvivor) == 0);
    Survivor = Create();
    Join(Survivor);
}

static int CountEntries(const char* Path)
{
    DIR* Folder = opendir(Path);
    CHECK(Folder != NULL);
    int Count = 0;
    while (readdir(Folder) != NULL)
    {
        ++Count;
    }
    closedir(Folder);
    return Count;
}

static void LeavesSignalsAndThreadsAlone(void)
{
    CHECK(CountEntries("/proc/self/task") == 3); // With . and ..
    const int Signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGCHLD, SIGALRM, SIGUSR1, SIGUSR2};
    sigset_t Blocked;
    CHECK(sigprocmask(SIG_BLOCK, NULL, &Blocked) == 0);
    for (size_t Index = 0; Index < sizeof Signals / sizeof *Signals; ++Index)
    {
        CHECK(signal(Signals[Index], SIG_DFL) == SIG_DFL && !sigismember(&Blocked, Signals[Index]));
    }
}

static void ClosesItsSockets(void)
{
    const int Before = CountEntries("/proc/self/fd");
    const TroupeClient Client = Create();
    Join(Client);
    CHECK(CountEntries("/proc/self/fd") == Before + 1);
    CHECK_OK(troupe_destroy(Client));
    CHECK(CountEntries("/proc/self/fd") == Before);
}

static void* PollUntilDestroyed(void* Client)
{
    CHECK(Equals(troupe_last_error(), ""));
    while (troupe_poll(*(TroupeClient*)Client) == TROUPE_OK)
    {
    }
    CHECK(Contains(troupe_last_error(), "destroyed"));
    return NULL;
}

static void SharesAClientBetweenThreads(void)
{
    TroupeClient Client = Create();
    CHECK_ERROR(troupe_connect(Client, NULL), TROUPE_ERROR_ARGUMENT, "address");
    pthread_t Poller;
    CHECK(pthread_create(&Poller, NULL, PollUntilDestroyed, &Client) == 0);
    const TroupeActorId Pawn = Join(Client);
    CHECK_OK(CallWithInt(Client, Pawn, "ServerCountTo", 500));
    for (int Number = 0; Number < 500; ++Number)
    {
        Await(Client, TROUPE_EVENT_CALL, Pawn);
    }
    CHECK_OK(troupe_destroy(Client));
    CHECK(pthread_join(Poller, NULL) == 0);
    CHECK(Contains(troupe_last_error(), "address"));
}

static void ServesAProgramWithLargerStructs(void)
{
    struct
    {
        TroupeActor Known;
        uint64_t Added;
    } Actors[3];
    memset(Actors, 0xFF, sizeof Actors);

    const TroupeClient Client = Create();
    Join(Client);
    size_t Count = 0;
    CHECK_OK(troupe_get_actors(Client, NULL, &Actors[0].Known, sizeof *Actors, 2, &Count));
    CHECK(Count >= 2);
    for (int Index = 0; Index < 2; ++Index)
    {
        CHECK(Actors[Index].Known.class_name[0] == 'A' && Actors[Index].Known.scale[2] == 1);
        CHECK(Actors[Index].Added == 0);
    }
    CHECK(Actors[2].Known.id == UINT64_MAX);
    CHECK_OK(troupe_destroy(Client));
}

void RunHostTests(void)
{
    CHECK(troupe_api_level() == TROUPE_API_LEVEL);
    DestroysAClientAtExit();
    LeavesSignalsAndThreadsAlone();
    ClosesItsSockets();
    SharesAClientBetweenThreads();
    ServesAProgramWithLargerStructs();
}
