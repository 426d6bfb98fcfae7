#include "Harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char* ServerAddress;

void Check(bool bCondition, const char* What, const char* File, int Line)
{
    if (!bCondition)
    {
        fprintf(stderr, "%s:%d: failed: %s\nThe last error was: %s\n", File, Line, What, troupe_last_error());
        abort();
    }
}

bool Contains(const char* Text, const char* Words)
{
    return strstr(Text, Words) != NULL;
}

bool Equals(const char* Text, const char* Expected)
{
    return strcmp(Text, Expected) == 0;
}

void Step(TroupeClient Client)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    CHECK_OK(troupe_poll(Client));
}

TroupeClient Create(void)
{
    TroupeClient Client = 0;
    CHECK_OK(troupe_create(&Client));
    CHECK_OK(troupe_set_option(Client, "timeout", "30"));
    return Client;
}

TroupeActorId Join(TroupeClient Client)
{
    CHECK_OK(troupe_connect(Client, ServerAddress));
    POLL_UNTIL(Client, GetStatus(Client).pawn != 0)
    return GetStatus(Client).pawn;
}

TroupeEvent Await(TroupeClient Client, TroupeEventKind Kind, TroupeActorId Actor)
{
    TroupeEvent Event;
    do
    {
        POLL_UNTIL(Client, troupe_next_event(Client, &Event, sizeof Event) == TROUPE_OK)
    } while (Event.kind != Kind || Event.actor != Actor);
    return Event;
}

TroupeStatus GetStatus(TroupeClient Client)
{
    TroupeStatus Status;
    CHECK_OK(troupe_get_status(Client, &Status, sizeof Status));
    return Status;
}

TroupeValue GetProperty(TroupeClient Client, TroupeActorId Actor, const char* Name)
{
    TroupeValue Value;
    CHECK_OK(troupe_get_property(Client, Actor, NULL, Name, &Value));
    return Value;
}

size_t CountActors(TroupeClient Client, const char* ClassName)
{
    size_t Count = 0;
    CHECK_OK(troupe_get_actors(Client, ClassName, NULL, sizeof(TroupeActor), 0, &Count));
    return Count;
}

const TroupeValue* GetMember(const TroupeValue* Struct, const char* Name)
{
    const TroupeValue* Member = troupe_find_member(Struct, Name);
    Check(Member != NULL, Name, __FILE__, __LINE__);
    return Member;
}

TroupeResult CallWithInt(TroupeClient Client, TroupeActorId Actor, const char* Name, int64_t Argument)
{
    return troupe_call(Client, Actor, NULL, Name, &(TroupeValue){.kind = TROUPE_VALUE_INT, .integer = Argument}, 1);
}

int main(int ArgumentCount, char** Arguments)
{
    CHECK(ArgumentCount == 2);
    ServerAddress = Arguments[1];
    RunHostTests();
    RunMisuseTests();
    RunPlayTests();
    return 0;
}
