# Numbers as C initialisers.
package Ecjet::Initialiser;
use v5.36;
use Exporter qw(import);
use Ecjet::Number qw(bit_length limb_count limbs neg_inverse power_of_two);

our @EXPORT_OK = qw(array braces modulus radix);

sub braces (@items) { return '{' . join(', ', @items) . '}' }

# Limbs, in two's complement if the number is negative.
sub array ($number, $count = limb_count($number)) {
    return braces(map { $_->as_hex . 'u' } limbs($number % power_of_two(64 * $count), $count));
}

# Montgomery's R.
sub radix ($m) { return power_of_two(64 * limb_count($m)) }

# An ecjet_modulus.
sub modulus ($m) {
    return braces(neg_inverse($m)->as_hex . 'u', array($m), bit_length($m), limb_count($m),
        array(radix($m) % $m), array(radix($m)**2 % $m));
}

1;
