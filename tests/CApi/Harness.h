#pragma once

#include <troupe.h>

#include <stdbool.h>

// The tests run one after another against a sampler-server. They print nothing unless one fails, which ends the run.

#define CHECK(Condition) Check(Condition, #Condition, __FILE__, __LINE__)
#define CHECK_OK(Call) CHECK((Call) == TROUPE_OK)
/// The call gives the result, and an error that holds the words.
#define CHECK_ERROR(Call, Result, Words) CHECK((Call) == (Result) && Contains(troupe_last_error(), Words))
/// Polls until the condition holds.
#define POLL_UNTIL(Client, Condition)                                                                                  \
    for (int Tries = 0; !(Condition); ++Tries)                                                                         \
    {                                                                                                                  \
        Check(Tries < 30000, "the wait for " #Condition, __FILE__, __LINE__);                                          \
        Step(Client);                                                                                                  \
    }

extern const char* ServerAddress;

void Check(bool bCondition, const char* What, const char* File, int Line);
bool Contains(const char* Text, const char* Words);
bool Equals(const char* Text, const char* Expected);

/// Sleeps a little, and polls.
void Step(TroupeClient Client);
/// A new client, which is patient enough for a busy machine.
TroupeClient Create(void);
/// Connects, and returns the pawn.
TroupeActorId Join(TroupeClient Client);
/// Skips to the next event of that kind about that actor.
TroupeEvent Await(TroupeClient Client, TroupeEventKind Kind, TroupeActorId Actor);

TroupeStatus GetStatus(TroupeClient Client);
TroupeValue GetProperty(TroupeClient Client, TroupeActorId Actor, const char* Name);
size_t CountActors(TroupeClient Client, const char* ClassName);
const TroupeValue* GetMember(const TroupeValue* Struct, const char* Name);
TroupeResult CallWithInt(TroupeClient Client, TroupeActorId Actor, const char* Name, int64_t Argument);

void RunHostTests(void);
void RunMisuseTests(void);
void RunPlayTests(void);
