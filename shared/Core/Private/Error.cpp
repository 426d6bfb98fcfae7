#include <Troupe/Core/Error.h>

namespace Troupe
{
FError::~FError() = default;
}
