#include "batch/sorter.h"

static void close_chunk(ecjet_chunk *chunk, ecjet_sorter *sorter, ecjet_chunk *open)
{
    *chunk = *open;
    *open = sorter->open[--sorter->open_count];
}

/* There must be room for one more open chunk. */
static ecjet_chunk *open_chunk_for(ecjet_sorter *sorter, const ecjet_curve *curve)
{
    for (size_t i = 0; i < sorter->open_count; i++)
        if (sorter->open[i].curve == curve)
            return &sorter->open[i];
    sorter->open[sorter->open_count] = (ecjet_chunk){.curve = curve};
    return &sorter->open[sorter->open_count++];
}

bool ecjet_next_chunk(ecjet_chunk *chunk, ecjet_sorter *sorter)
{
    while (sorter->next < sorter->total && sorter->open_count < ECJET_OPEN_CHUNKS) {
        const size_t index = sorter->next++;
        const ecjet_curve *curve = sorter->admit(sorter->context, index);

        if (curve == NULL)
            continue;
        ecjet_chunk *open = open_chunk_for(sorter, curve);
        open->indices[open->count++] = index;
        if (open->count == ECJET_CHUNK) {
            close_chunk(chunk, sorter, open);
            return true;
        }
    }
    if (sorter->open_count == 0)
        return false;
    close_chunk(chunk, sorter, sorter->open);
    return true;
}
