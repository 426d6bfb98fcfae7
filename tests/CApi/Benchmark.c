// What a frame costs a renderer, with as many moving actors as it asks a sampler-server for.

#include <troupe.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void Require(TroupeResult Result)
{
    if (Result < 0)
    {
        fprintf(stderr, "%s\n", troupe_last_error());
        exit(1);
    }
}

static double GetCpuNanoseconds(void)
{
    struct timespec Time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
    return (double)Time.tv_sec * 1e9 + (double)Time.tv_nsec;
}

static void WaitForFrame(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}

static TroupeStatus Poll(TroupeClient Client)
{
    TroupeEvent Event;
    TroupeStatus Status;
    Require(troupe_poll(Client));
    while (troupe_next_event(Client, &Event, sizeof Event) == TROUPE_OK)
    {
    }
    Require(troupe_get_status(Client, &Status, sizeof Status));
    if (Status.state >= TROUPE_STATE_RECONNECTING)
    {
        fprintf(stderr, "%s\n", Status.reason);
        exit(1);
    }
    return Status;
}

static void Measure(TroupeClient Client, TroupeActor* Drones, size_t DroneCount)
{
    const int Frames = 300;
    double Polling = 0;
    double Reading = 0;
    double Updates = 0;
    uint32_t LastTick = Poll(Client).tick;
    for (int Frame = 0; Frame < Frames; ++Frame)
    {
        WaitForFrame();
        size_t Count = 0;
        const double Start = GetCpuNanoseconds();
        const uint32_t Tick = Poll(Client).tick;
        const double Polled = GetCpuNanoseconds();
        Require(troupe_get_actors(Client, "ADrone", Drones, sizeof *Drones, DroneCount, &Count));
        Reading += GetCpuNanoseconds() - Polled;
        Polling += Polled - Start;
        for (size_t Index = 0; Index < DroneCount; ++Index)
        {
            Updates += Drones[Index].moved_tick > LastTick;
        }
        LastTick = Tick;
    }
    printf("per frame: %.0f actors seen to move, poll %.0f us, troupe_get_actors %.0f us (%.0f ns an actor)\n",
           Updates / Frames, Polling / Frames / 1e3, Reading / Frames / 1e3, Reading / Frames / (double)DroneCount);
}

int main(int ArgumentCount, char** Arguments)
{
    const long DroneCount = ArgumentCount == 3 ? strtol(Arguments[2], NULL, 10) : 0;
    if (DroneCount < 1 || DroneCount > 60000)
    {
        fputs("Usage: troupe-c-benchmark HOST:PORT ACTORS, with 1 to 60000 actors\n", stderr);
        return 2;
    }
    TroupeClient Client = 0;
    TroupeActorId Pawn = 0;
    Require(troupe_create(&Client));
    Require(troupe_connect(Client, Arguments[1]));
    while ((Pawn = Poll(Client).pawn) == 0)
    {
        WaitForFrame();
    }
    const TroupeValue Argument = {.kind = TROUPE_VALUE_INT, .integer = DroneCount};
    Require(troupe_call(Client, Pawn, NULL, "ServerSetDrones", &Argument, 1));

    TroupeActor* Drones = calloc((size_t)DroneCount, sizeof *Drones);
    for (size_t Count = 0; Count != (size_t)DroneCount; WaitForFrame())
    {
        Poll(Client);
        Require(troupe_get_actors(Client, "ADrone", Drones, sizeof *Drones, (size_t)DroneCount, &Count));
    }
    Measure(Client, Drones, (size_t)DroneCount);
    free(Drones);
    return troupe_destroy(Client);
}
