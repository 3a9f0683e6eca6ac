# The constants of a prime curve.
package Ecjet::PrimeCurve;
use v5.36;
use Ecjet::Initialiser qw(array modulus radix);
use Ecjet::Number      qw(limb_count neg_inverse);

sub check ($class, $curve) {
    my ($p, $x, $y) = @$curve{qw(p x y)};
    die "$curve->{name}: the formulas need a = -3 and a prime order\n"
        if $curve->{a} != $p - 3 || $curve->{h} != 1;
    die "$curve->{name}: the generator is not on the curve\n"
        if ($x**3 + $curve->{a} * $x + $curve->{b} - $y**2) % $p != 0;
    return;
}

sub macros ($class, $curve) {
    my $p = $curve->{p};
    return (
        LIMBS             => limb_count($p),
        PRIME             => array($p),
        PRIME_MOD_4       => $p % 4,
        PRIME_NEG_INVERSE => neg_inverse($p)->as_hex . 'u',
        ONE               => array(radix($p) % $p),
    );
}

sub field  ($class, $curve)          { return modulus($curve->{p}) }
sub encode ($class, $curve, $number) { return radix($curve->{p}) * $number % $curve->{p} }

1;
