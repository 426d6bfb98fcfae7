#include <Troupe/Internal/ClassScript.h>

namespace Troupe::Internal
{
void InvokeEvent(UObject& Object, std::string_view Name, FInvoker Native, void* const* Arguments, void* Result)
{
    if (const FClassScript* Script = Object.GetClass()->GetSpec().Script.get())
    {
        if (const auto Found = Script->Functions.find(Name); Found != Script->Functions.end())
        {
            return Found->second(&Object, Arguments, Result);
        }
    }
    if (Native != nullptr)
    {
        Native(&Object, Arguments, Result);
    }
}
}
