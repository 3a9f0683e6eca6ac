/*
 * Eight lanes have their own copy of the generator's comb. Each of its rows has word 0 of every
 * entry, then word 1, and so on. Such a column is padded with zeros to what one instruction reads.
 */
#ifndef ECJET_CURVES_COLUMNS_H
#define ECJET_CURVES_COLUMNS_H

#define ECJET_COLUMN_LENGTH(entries) ((entries) < 16 ? 16 : (entries))

#endif
