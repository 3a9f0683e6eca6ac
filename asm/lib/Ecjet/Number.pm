# Big integers as 64-bit limbs.
package Ecjet::Number;
use v5.36;
use Math::BigInt;
use Exporter qw(import);

our @EXPORT_OK = qw(bit_length limb_count limbs neg_inverse power_of_two);

sub power_of_two ($exponent) { return Math::BigInt->new(2)**$exponent }
sub bit_length   ($number)   { return length $number->to_bin }
sub limb_count   ($number)   { return int((bit_length($number) + 63) / 64) }

# Lowest first.
sub limbs ($number, $count) {
    return map { ($number >> 64 * $_) % power_of_two(64) } 0 .. $count - 1;
}

# -1 / number mod 2^64
sub neg_inverse ($number) {
    return scalar((-$number)->bmodinv(power_of_two(64)));
}

1;
