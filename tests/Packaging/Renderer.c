// A program on Troupe::C, which joins examples/minimal at the address that it is given.

#include <troupe.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv)
{
    TroupeClient client;
    if (argc != 2 || troupe_create(&client) != TROUPE_OK || troupe_connect(client, argv[1]) != TROUPE_OK)
    {
        puts(troupe_last_error());
        return 1;
    }
    for (int step = 0; step < 1000; ++step)
    {
        usleep(10000);
        troupe_poll(client);

        TroupeEvent event;
        TroupeValue logs;
        while (troupe_next_event(client, &event, sizeof event) == TROUPE_OK)
        {
            if (event.kind == TROUPE_EVENT_SPAWN && strcmp(event.class_name, "ACampfire") == 0 &&
                troupe_get_property(client, event.actor, NULL, "Logs", &logs) == TROUPE_OK)
            {
                printf("C sees %d logs\n", (int)logs.integer);
                return troupe_destroy(client);
            }
        }
    }
    return 1;
}
