#ifndef ECJET_TESTS_SYMBOLS_H
#define ECJET_TESTS_SYMBOLS_H

typedef struct {
    const char *name;
    void (*function)(void);
} assembly_symbol;

/* Every function in the assembly objects, as nm lists them, then a null name. */
extern const assembly_symbol assembly_symbols[];

#endif
