#include "support/library.h"

#include "support/inputs.h"

#include <cstring>
#include <dlfcn.h>

std::string Library::take_errors() const
{
    std::string errors;

    while (const unsigned long error = ERR_get_error())
        errors += " [library " + std::to_string(ERR_GET_LIB(error)) + ", reason " +
                  std::to_string(ERR_GET_REASON(error)) + "]";
    return errors;
}

const Library &patched()
{
#define LINKED(name) ::name,
    static const Library library = {LIBRARY_FUNCTIONS(LINKED)};
    return library;
}

namespace
{

template <class Function> Function from_stock(Function linked, const char *name)
{
    static void *const handle = dlopen(STOCK_LIBCRYPTO, RTLD_NOW | RTLD_LOCAL);
    require(handle != nullptr, "load " STOCK_LIBCRYPTO);
    const auto loaded = reinterpret_cast<Function>(dlsym(handle, name));
    require(loaded != nullptr && loaded != linked, "find a function in the stock library");
    return loaded;
}

FakeRandom::Source &current_source()
{
    static FakeRandom::Source source;
    return source;
}

int draw(unsigned char *bytes, int size)
{
    return current_source()(bytes, size);
}

} // namespace

const Library &stock()
{
#define LOADED(name) from_stock(::name, #name),
    static const Library library = {LIBRARY_FUNCTIONS(LOADED)};
    return library;
}

FakeRandom::FakeRandom(const Library &library, Source source) : library(library)
{
    static const RAND_METHOD method = {nullptr, draw, nullptr, nullptr, draw, nullptr};

    current_source() = std::move(source);
    require(library.RAND_set_rand_method(&method), "replace the random generator");
}

FakeRandom::FakeRandom(const Library &library)
    : FakeRandom(library, [inputs = Inputs()](uint8_t *bytes, size_t size) mutable {
          for (size_t i = 0; i < size; i++)
              bytes[i] = static_cast<uint8_t>(inputs.word());
          return true;
      })
{
}

FakeRandom::~FakeRandom()
{
    library.RAND_set_rand_method(nullptr);
}

FakeRandom::Source stuck_at(uint8_t byte)
{
    return [byte](uint8_t *bytes, size_t size) {
        std::memset(bytes, byte, size);
        return true;
    };
}
