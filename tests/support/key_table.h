#pragma once

#include "support/convert.h"

/* A key table in memory of exactly the stated size and alignment. */
class KeyTable
{
public:
    KeyTable(const ecjet_backend &backend, const ecjet_point &key)
        : memory(operator new(backend.key_table_size, ALIGNMENT))
    {
        backend.build_key_table_vartime(memory, &key);
    }
    KeyTable(const KeyTable &) = delete;
    ~KeyTable() { operator delete(memory, ALIGNMENT); }

    const void *get() const { return memory; }

private:
    static constexpr std::align_val_t ALIGNMENT{64};
    void *memory;
};
