#include <Troupe/Object/Interface.h>

#include <Troupe/Internal/Registry.h>

namespace
{
const Troupe::Internal::FClassRegistration InterfaceRegistration(&UInterface::StaticClass);
}

UClass* UInterface::StaticClass()
{
    static UClass* const Class = Troupe::Internal::KeepClass(
        {.Name = "UInterface", .Flags = EClassFlags::Abstract, .Super = UObject::StaticClass()});
    return Class;
}

bool Troupe::Internal::Implements(const UClass& Class, const UClass& Interface)
{
    return Class.ImplementsInterface(&Interface);
}
