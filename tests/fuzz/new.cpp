// ASan's own `new` aborts where the real one throws. Draco sizes vectors by counts deep in its
// data, which cannot be checked beforehand, and our adapter catches the failure. `new[]`, which
// OpenEXR uses, stays ASan's: a large one there has slipped past our checks of the header.
#include <cstdlib>
#include <new>

void *operator new(std::size_t size, const std::nothrow_t &) noexcept
{
    return std::malloc(size);
}

void *operator new(std::size_t size)
{
    if (void *block = std::malloc(size))
        return block;
    throw std::bad_alloc();
}

void operator delete(void *block) noexcept
{
    std::free(block);
}

void operator delete(void *block, std::size_t) noexcept
{
    std::free(block);
}
