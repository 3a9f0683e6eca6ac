#include "schemes/source.h"

bool ecjet_draw_blinding(ecjet_blinding *blinding, const ecjet_curve *curve,
                         const ecjet_source *source)
{
    uint8_t bytes[sizeof(ecjet_element)];

    blinding->factor = NULL;
    if (!source->blinds)
        return true;
    if (source->draw(source->context, bytes, ecjet_field_size(curve))) {
        ecjet_blind_from_bytes(&blinding->storage, &curve->field, bytes);
        blinding->factor = &blinding->storage;
    }
    ecjet_wipe(bytes, sizeof bytes);
    return blinding->factor != NULL;
}
