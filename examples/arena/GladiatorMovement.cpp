#include "GladiatorMovement.h"

#include "Gladiator.h"

void UGladiatorMovement::ProcessInput(const FMoveInput& Input)
{
    GetOwner<AGladiator>()->TakeInput(Input);
}

// This goes by the buttons, and not by the states that they lead to. A client knows its buttons at once and its state a
// round trip later, so this way only a death costs it a correction.
float UGladiatorMovement::GetMaxSpeed(const FMoveInput& Input) const
{
    if (GetOwner()->IsInState(AGladiator::States::Dead) || (Input.Buttons & EArenaButton::Loot) != 0)
    {
        return 0;
    }
    return (Input.Buttons & (EArenaButton::Run | EArenaButton::Fire)) == EArenaButton::Run ? RunSpeed : MaxSpeed;
}
