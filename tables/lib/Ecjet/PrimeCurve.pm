# The constants of a prime curve.
package Ecjet::PrimeCurve;
use v5.36;
use List::Util qw(any);
use Ecjet::Endomorphism;
use Ecjet::Initialiser qw(array modulus radix);
use Ecjet::Number      qw(bit_length limb_count neg_inverse power_of_two);

# No signed sum of the Booth digits of a scalar below n/2 may reach n: see fixed_base.inc.
sub _check_comb ($curve) {
    my $width = $curve->{comb_width} // die "$curve->{name}: comb_width is missing\n";
    die "$curve->{name}: comb_width must be 2 to 7, since the lanes' scan has 64 places\n"
        if $width < 2 || $width > 7;
    my $key_width = $curve->{key_comb_width} // $width;
    die "$curve->{name}: key_comb_width must be 2 to comb_width\n" if $key_width < 2 || $key_width > $width;
    my $top   = int((bit_length($curve->{n}) - 1) / $width->numify);
    my $most  = ($curve->{n} / 2 + power_of_two($top * $width - 1)) >> $top * $width << $top * $width;
    $most += power_of_two($width * ($_ + 1) - 1) for 0 .. $top - 1;
    die "$curve->{name}: a sum of the comb's rows could wrap around the order\n"
        if $most >= $curve->{n};
    return;
}

sub _check_model ($curve) {
    my ($model, $p, $z) = @$curve{qw(model p z)};
    my %weight = (x => 2, y => 3, a => 4, b => 6);
    die "$curve->{name}: z does not map the curve to its model\n"
        if $model->{p} != $p
        || $model->{n} != $curve->{n}
        || any { $curve->{$_} * $z**$weight{$_} % $p != $model->{$_} } keys %weight;
    return;
}

sub check ($class, $curve) {
    my ($p, $x, $y) = @$curve{qw(p x y)};
    die "$curve->{name}: the formulas need the cofactor 1\n" if $curve->{h} != 1;
    die "$curve->{name}: scalars need the field's limbs\n" if limb_count($curve->{n}) != limb_count($p);
    die "$curve->{name}: the generator is not on the curve\n"
        if ($x**3 + $curve->{a} * $x + $curve->{b} - $y**2) % $p != 0;
    return _check_model($curve) if $curve->{model};
    die "$curve->{name}: the formulas need a = -3, a = 0 or a model\n"
        if $curve->{a} != $p - 3 && $curve->{a} != 0;
    return _check_comb($curve);
}

sub macros ($class, $curve) {
    my $p       = $curve->{p};
    my $element = sub ($number) { array($class->encode($curve, $number), limb_count($p)) };
    my $tabled  = $curve->{model} // $curve;
    my %macros  = (
        LIMBS             => limb_count($p),
        PRIME             => array($p),
        PRIME_MOD_4       => $p % 4,
        PRIME_NEG_INVERSE => neg_inverse($p)->as_hex . 'u',
        ONE               => $element->(1),
        COMB_WIDTH        => $tabled->{comb_width},
        KEY_COMB_WIDTH    => $tabled->{key_comb_width} // $tabled->{comb_width},
    );
    return (%macros, Z => $element->($curve->{z}), Z_INVERSE => $element->($curve->{z}->copy->bmodinv($p)))
        if $curve->{model};
    %macros = (%macros, Ecjet::Endomorphism::macros($curve), BETA => $element->($curve->{beta}))
        if $curve->{a} == 0;
    return (%macros, A => $curve->{a} == 0 ? 0 : '(-3)');
}

sub field  ($class, $curve)          { return modulus($curve->{p}) }
sub encode ($class, $curve, $number) { return radix($curve->{p}) * $number % $curve->{p} }

1;
